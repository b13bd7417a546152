#include "formats.h"

#include <map>

#include "common/os/error.h"

namespace raider {

std::string pattern_of_format(std::string_view name) {
  const std::string leap_year =
      R"((\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00))";
  const std::string date =
      R"((\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|)"
      R"((0[13578]|1[02])-31)|)" +
      leap_year + "-02-29)";
  const std::string minute = R"(([01]\d|2[0-3]):[0-5]\d)";
  const std::string time = minute + R"(:([0-5]\d|60)(\.\d+)?(z|[+-])" + minute + ")";
  const std::string octet = R"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))";
  const std::string label = R"([a-z\d]([a-z\d-]{0,61}[a-z\d])?)";
  const std::string host = label + R"((\.)" + label + ")*";
  const std::map<std::string_view, std::string> patterns{
      {"date", date},
      {"time", time},
      {"date-time", date + "t" + time},
      {"email", R"([^\s@]+@)" + host},
      {"hostname", host},
      {"ipv4", octet + R"((\.)" + octet + "){3}"},
      {"uri", R"([a-z][a-z\d+.-]*:([\w.~:/?#\[\]@!$&'()*+,;=-]|%[\da-f]{2})*)"},
      {"uuid", R"([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})"}};
  const auto found = patterns.find(name);
  return found == patterns.end() ? "" : "(?i)^(" + found->second + ")$";
}

std::string in_re2_syntax(std::string_view pattern) {
  std::string spelled;
  while (!pattern.empty()) {
    const bool is_code = pattern.starts_with("\\u") && pattern.size() >= 6;
    const std::string_view piece = pattern.substr(0, is_code ? 6 : pattern[0] == '\\' ? 2 : 1);
    spelled += is_code ? fmt::format("\\x{{{}}}", piece.substr(2)) : std::string(piece);
    pattern.remove_prefix(piece.size());
  }
  return spelled;
}

}  // namespace raider
