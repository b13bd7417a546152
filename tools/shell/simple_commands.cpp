#include "simple_commands.h"

#include <algorithm>
#include <utility>

#include "common/text/text.h"

namespace raider {
namespace {

class Splitter {
 public:
  explicit Splitter(std::string_view line) : rest_(line) {}

  std::vector<std::vector<std::string>> split() {
    while (!rest_.empty()) step();
    end_word();
    return std::move(commands_);
  }

 private:
  void step() {
    if (rest_.starts_with("<<")) return start_here_document();
    const char c = take(1)[0];
    if (c == '\\') {
      if (const std::string_view next = take(1); next != "\n") word_ += next;
    } else if (c == '\'') {
      word_ += take_through('\'');
    } else if (c == '"') {
      while (!rest_.empty() && !rest_.starts_with('"')) word_ += take(rest_[0] == '\\' ? 2 : 1);
      take(1);
    } else if (c == '#' && word_.empty()) {
      take(rest_.find('\n'));
    } else if (contains(";&|()`\n", {&c, 1})) {
      end_word();
      if (!commands_.back().empty()) commands_.emplace_back();
      if (c == '\n') skip_here_documents();
    } else if (contains(" \t<>", {&c, 1})) {
      end_word();
    } else {
      word_ += c;
    }
  }

  void start_here_document() {
    end_word();
    awaits_delimiter_ = !rest_.starts_with("<<<");
    take(awaits_delimiter_ && !rest_.starts_with("<<-") ? 2 : 3);
  }

  void skip_here_documents() {
    for (const std::string& delimiter : std::exchange(delimiters_, {}))
      while (!rest_.empty() && trim(take_through('\n')) != delimiter) continue;
  }

  void end_word() {
    if (word_.empty()) return;
    auto& words = std::exchange(awaits_delimiter_, false) ? delimiters_ : commands_.back();
    words.push_back(std::exchange(word_, {}));
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_through(char end) {
    const std::string_view taken = take(rest_.find(end));
    take(1);
    return taken;
  }

  std::string_view rest_;
  std::vector<std::vector<std::string>> commands_{1};
  std::string word_;
  std::vector<std::string> delimiters_;
  bool awaits_delimiter_ = false;
};

}  // namespace

std::vector<std::vector<std::string>> simple_commands(std::string_view line) {
  return Splitter(line).split();
}

}  // namespace raider
