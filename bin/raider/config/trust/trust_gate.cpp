#include "config/trust/trust_gate.h"

#include <algorithm>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// No control character may hide a part of a command from the person who reads it.
std::string visible(std::string_view line) {
  std::string text;
  for (const char byte : line) {
    const auto code = static_cast<unsigned char>(byte);
    if (code == '\n')
      text += "\\n";
    else if (code < ' ' || code == 0x7f)
      text += fmt::format("\\x{:02x}", code);
    else if (code < 0xa0 && text.ends_with('\xc2'))
      text.replace(text.size() - 1, 1, fmt::format("\\x{:02x}", code));
    else
      text += byte;
  }
  return plain_text(text);
}

}  // namespace

Claim make_claim(std::string kind, std::vector<std::string> lines, const Json& substance) {
  for (std::string& line : lines) line = visible(line);
  return {
      .kind = std::move(kind), .lines = std::move(lines), .digest = sha256_hex(substance.dump())};
}

Claim target_claim(const std::string& link, const std::string& target) {
  return make_claim("files outside the repository",
                    {fmt::format("{}: reads {}, outside the repository", link, target)},
                    Json::array({"target", target}));
}

bool Trust::admit(Claim claim) const {
  const auto is_granted = [&](const auto& digest) { return granted_.digests.contains(digest); };
  claim.is_granted =
      is_granted(claim.digest) ||
      (!granted_.has_guard.has_value() && std::ranges::any_of(claim.former_digests, is_granted));
  const bool is_admitted = claim.is_granted || admits_all_;
  if (!noted_.insert(claim.digest).second) return is_admitted;
  if (!is_admitted) ignored.insert(ignored.end(), claim.lines.begin(), claim.lines.end());
  claims_.push_back(std::move(claim));
  return is_admitted;
}

bool Trust::admit_target(const std::string& link, const std::string& target) const {
  for (std::string folder = parent_of(target); folder.size() > 1; folder = parent_of(folder)) {
    Claim around = target_claim(link, folder);
    if (granted_.digests.contains(around.digest) || noted_.contains(around.digest))
      return admit(std::move(around));
  }
  return admit(target_claim(link, target));
}

bool Trust::admit_skill(const std::string& file, const std::vector<std::string>& allowed_tools,
                        const std::vector<std::string>& commands) const {
  std::vector<std::string> lines;
  if (!allowed_tools.empty())
    lines.push_back(file + ": allowed-tools: " + join(allowed_tools, ", "));
  for (const std::string& command : commands)
    lines.push_back(fmt::format("{}: runs {}", file, command));
  return lines.empty() ||
         admit(make_claim("skills", lines, Json::array({"skill", file, allowed_tools, commands})));
}

std::string Trust::warning() const {
  std::vector<std::string> kinds;
  for (const Claim& claim : claims_)
    if (!claim.is_granted && !is_among(claim.kind, kinds)) kinds.push_back(claim.kind);
  return fmt::format(
      "ignoring what this project is not trusted with{}: {}; to allow it, run 'raider trust' or "
      "pass --trust",
      granted_.digests.empty() ? "" : " since it changed", join(kinds, ", "));
}

}  // namespace raider
