#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/json/json.h"

namespace raider {

/// A record of a journal, read only as far as the crash rules need: that is several times faster
/// than a Json. A field of another type counts as absent.
struct Entry {
  std::string_view line;
  std::string_view type;
  std::optional<std::string_view> run;
  std::optional<std::string_view> content;
  std::optional<std::string_view> status;
  std::string_view role;
  std::string_view call;
  std::string_view name;
  std::int64_t seq = 0;
  bool is_notification = false;

  /// Empty for a damaged line. The result refers to `line` and `scratch`.
  static std::optional<Entry> of(std::string_view line, std::string& scratch);

  [[nodiscard]] Json json() const { return Json::parse(line); }
};

}  // namespace raider
