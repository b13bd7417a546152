#include "common/json/jsonl.h"

#include <utility>

#include "common/os/error.h"
#include "common/os/fd.h"

namespace raider {

Json record(std::string_view type, std::initializer_list<Json::Member> fields) {
  Json json = Json::object(fields);
  json.set("type", type);
  return json;
}

Json parse_record(std::string_view line) {
  Json json = Json::parse(line);
  if (!json["type"].is_string()) throw Error("not a JSON object with a 'type'");
  return json;
}

void write_record(int fd, const Json& record) { write_all(fd, record.dump() + '\n'); }

bool LineBuffer::fill(int fd) {
  bytes_.erase(0, start_);
  searched_ -= std::exchange(start_, 0);
  ended_ = !append_some(fd, bytes_);
  return !ended_;
}

std::optional<std::string_view> LineBuffer::next() {
  while (start_ < bytes_.size()) {
    const std::size_t end = std::min(bytes_.find('\n', searched_), bytes_.size());
    const bool is_whole = end < bytes_.size() || ended_;
    std::string_view line = std::string_view(bytes_).substr(start_, end - start_);
    searched_ = std::min(end + 1, bytes_.size());
    if (!is_whole && !skipping_ && line.size() <= limit_) break;
    start_ = searched_;
    if (std::exchange(skipping_, !is_whole)) continue;
    ++line_number_;
    if (line.size() > limit_) throw Error("longer than {}", size_text(limit_));
    line = without_bom(line);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!trim(line).empty()) return line;
  }
  return std::nullopt;
}

void read_records(int fd, const std::function<void(const Json&)>& handle) {
  LineBuffer lines;
  for (bool more = true; more;) {
    more = lines.fill(fd);
    try {
      while (const auto line = lines.next()) handle(parse_record(*line));
    } catch (const SysError&) {
      throw;
    } catch (const Error& error) {
      throw Error("line {}: {}", lines.line_number(), error.what());
    }
  }
}

}  // namespace raider
