#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/raider/options.h"

namespace raider {

/// The `version` of every document and stream event.
inline constexpr int format_version = 1;

enum class Encoding { json, msgpack, yaml };

struct Format {
  Encoding encoding = Encoding::json;
  bool is_stream = false;

  bool operator==(const Format&) const = default;
  /// Returns the option that selects this format, such as "--stream-yaml".
  [[nodiscard]] std::string flag() const;
};

/// The machine output flags. Two different ones, or an unknown version, are a UsageError.
class FormatFlags {
 public:
  /// All six. They refer to this object.
  std::vector<Option> options();
  /// Returns the format options of a command that has no events: the stream flags are hidden and
  /// refused.
  std::vector<Option> document_options();

  [[nodiscard]] const std::optional<Format>& chosen() const { return chosen_; }

 private:
  void choose(Format format, const std::string& version);

  std::optional<Format> chosen_;
};

}  // namespace raider
