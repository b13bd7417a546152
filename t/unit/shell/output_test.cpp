#include "common/tool/output.h"

#include <algorithm>
#include <memory>

#include "notice_allowance.h"
#include "unit.h"

using namespace raider;

TEST_CASE("the buffer keeps both ends of any amount, and counts the rest") {
  constexpr std::size_t half = OutputBuffer::half;
  const auto buffer = std::make_unique<OutputBuffer>();
  for (const std::size_t size : {std::size_t{0}, half, 2 * half, (2 * half) + 1, (5 * half) + 7}) {
    std::string all;
    for (int number = 0; all.size() < size; ++number) all += std::to_string(number) + '\n';
    all.resize(size);
    for (std::size_t at = 0; at < size; at += 50'001) buffer->append(all.substr(at, 50'001));
    const Output output = buffer->content();
    buffer->clear();
    CHECK(all.starts_with(output.head));
    CHECK(all.ends_with(output.tail));
    const auto lines = [](const std::string& text) { return std::ranges::count(text, '\n'); };
    CHECK(lines(output.head) + std::int64_t(output.dropped_lines) + lines(output.tail) ==
          lines(all));
    CHECK(output.tail.empty() == (size <= 2 * half));
  }
}

TEST_CASE("only the start of a character is unfinished") {
  CHECK(unfinished_character("a") == 0);
  CHECK(unfinished_character("a€") == 0);
  CHECK(unfinished_character("a\xE2\x82") == 2);
  CHECK(unfinished_character("\xF0\x9F\x98") == 3);
  CHECK(unfinished_character("\x82\x82\x82\x82") == 0);
}

TEST_CASE("a monitor may notify 20 times in 10 seconds, and 500 times in all") {
  const auto allowed_at_intervals_of = [](double seconds) {
    NoticeAllowance allowance;
    int count = 0;
    while (count < 1000 && allowance.take(count * seconds)) ++count;
    return count;
  };
  CHECK(allowed_at_intervals_of(0.49) == 20);
  CHECK(allowed_at_intervals_of(0.5) == 500);
}
