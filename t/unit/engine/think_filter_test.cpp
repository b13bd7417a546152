#include "think_filter.h"

#include "unit.h"

using namespace raider;

namespace {

/// Fed in pieces of `size` bytes.
std::string filtered(const std::string& text, std::size_t size, bool was_cut = false) {
  ThinkFilter filter(true);
  std::string passed;
  for (std::size_t at = 0; at < text.size(); at += size)
    passed += filter.feed(text.substr(at, size));
  return passed + filter.finish(was_cut);
}

}  // namespace

TEST_CASE("only a leading think block is taken out, however the text is split") {
  for (std::size_t size = 1; size < 30; ++size) {
    CHECK(filtered(" <think>a</b></think>\n\nYes </think>", size) == "Yes </think>");
    CHECK(filtered("  Use <think>a</think>", size) == "  Use <think>a</think>");
    CHECK(filtered("<thin", size) == "<thin");
    CHECK(filtered("<think> is a tag", size) == "<think> is a tag");
    CHECK(filtered("<think>cut off", size, true).empty());
  }
}
