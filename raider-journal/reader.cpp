#include "reader.h"

#include "common/error.h"

namespace raider {

std::optional<Json> JournalReader::next() {
  while (true) {
    try {
      if (const auto line = lines_.next()) {
        Json record = Json::parse(*line);
        if (record.has("type")) return record;
        damaged_.push_back(lines_.line_number());
        continue;
      }
    } catch (const Error&) {
      damaged_.push_back(lines_.line_number());
      continue;
    }
    if (!has_more_) return std::nullopt;
    has_more_ = lines_.fill(fd_.get());
  }
}

std::string line_numbers_text(const std::vector<std::size_t>& numbers) {
  std::string text;
  for (const std::size_t number : numbers)
    text += fmt::format("{}{}", text.empty() ? "" : ", ", number);
  return one_line(text, 200);
}

}  // namespace raider
