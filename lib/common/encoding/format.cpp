#include "common/encoding/format.h"

#include <unistd.h>

#include <algorithm>
#include <array>

namespace raider {
namespace {

struct Flag {
  std::string_view usage;
  std::string_view help;
  Format format;
};

constexpr auto flags = std::to_array<Flag>({
    {"--json[=N]", "print one JSON document", {Encoding::json, false}},
    {"--msgpack[=N]", "print one MessagePack map", {Encoding::msgpack, false}},
    {"--yaml[=N]", "print one YAML document", {Encoding::yaml, false}},
    {"--stream-json[=N]", "print each event as a line of JSON", {Encoding::json, true}},
    {"--stream-msgpack[=N]", "print each event as a MessagePack map", {Encoding::msgpack, true}},
    {"--stream-yaml[=N]", "print each event as a YAML document", {Encoding::yaml, true}},
});

}  // namespace

std::string Format::flag() const {
  const std::string_view usage = std::ranges::find(flags, *this, &Flag::format)->usage;
  return std::string(usage.substr(0, usage.find('[')));
}

std::vector<Option> FormatFlags::options() {
  std::vector<Option> rows;
  rows.reserve(flags.size());
  for (const Flag& flag : flags)
    rows.push_back({flag.usage, flag.help,
                    [this, &flag](const std::string& version) { choose(flag.format, version); }});
  return rows;
}

std::vector<Option> FormatFlags::document_options() {
  std::vector<Option> rows = options();
  for (Option& row : rows) {
    if (!row.usage.starts_with("--stream")) continue;
    row.help = "";
    row.apply = [name = row.name()](const std::string&) {
      throw UsageError("'--{}' needs a run to follow\nhint: use --json, --msgpack or --yaml", name);
    };
  }
  return rows;
}

void FormatFlags::choose(Format format, const std::string& version) {
  if (!version.empty() && version != std::to_string(format_version))
    throw UsageError("unknown format version '{}' for '{}'\nhint: the only version is {}", version,
                     format.flag(), format_version);
  if (chosen_ && *chosen_ != format)
    throw UsageError("'{}' and '{}' exclude each other", chosen_->flag(), format.flag());
  if (format.encoding == Encoding::msgpack && ::isatty(STDOUT_FILENO) != 0)
    throw UsageError(
        "not printing MessagePack to a terminal\nhint: send it to a file or a pipe, or use --json");
  chosen_ = format;
}

}  // namespace raider
