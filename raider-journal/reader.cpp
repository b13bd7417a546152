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

}  // namespace raider
