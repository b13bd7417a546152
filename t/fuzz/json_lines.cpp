// What every stage and --rpc read and write, held against nlohmann::json.
#include <nlohmann/json.hpp>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "fuzz.h"

namespace raider {
namespace {

constexpr std::size_t line_limit = 1000;

void check_line(std::string_view line) {
  const auto ours = Json::try_parse(line);
  const auto theirs = nlohmann::json::parse(line, nullptr, false);
  if (!ours) {
    // The library stops at a NUL, and has no limit of depth.
    const bool may_be_deep = line.size() > 2 * std::size_t{Json::max_depth};
    require(theirs.is_discarded() || may_be_deep || line.find('\0') != std::string_view::npos,
            "JSON is taken");
    return;
  }
  require(!theirs.is_discarded(), "only JSON is taken");
  require(ours->dump() == theirs.dump(), "it is read and written as the library does it");
  require(Json::parse(ours->dump()) == *ours, "it reads back the same");
  if (const auto event = unless_refused([&] { return parse_record(line); }))
    require((*event)["type"].is_string(), "a record has a type");
}

}  // namespace

void fuzz(std::string_view input) {
  require(Json::parse(Json(input).dump()).is_string(), "any bytes are written as a string");
  const Fd file = Fd::in_memory(input);
  LineBuffer lines(line_limit);
  for (bool has_more = true; has_more;) {
    has_more = lines.fill(file.get());
    while (true) {
      const auto line = unless_refused([&] { return lines.next(); });
      if (!line) continue;
      if (!*line) break;
      require((*line)->size() <= line_limit, "no line is past the limit");
      check_line(**line);
    }
  }
}

}  // namespace raider
