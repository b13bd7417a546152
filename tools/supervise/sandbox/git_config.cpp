#include "sandbox/git_config.h"

#include <algorithm>

#include "common/os/paths.h"
#include "sandbox/git_files.h"

namespace raider {
namespace {

std::vector<std::string> lines_with_ends(const std::string& text) {
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size())
    lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) + 1 - at));
  return lines;
}

}  // namespace

std::pair<std::string, std::string> setting_in(std::string_view line) {
  const std::size_t equals = std::min(line.find('='), line.size());
  const std::string_view value = trim(line.substr(std::min(equals + 1, line.size())));
  return {lower_case(trim(line.substr(0, equals))), replace_all(value, "\"", "")};
}

std::string without_logins(const std::string& config) {
  std::string kept;
  for (std::string line : lines_with_ends(config)) {
    const std::string key = setting_in(line).first;
    if (!key.starts_with('[') &&
        (key == "extraheader" || contains(key, "pass") || contains(key, "token")))
      continue;
    const std::size_t scheme = line.find("://");
    if (const std::size_t login_end = line.rfind('@');
        contains(line, "http") && login_end != std::string::npos && scheme < login_end)
      line.erase(scheme + 3, login_end - scheme - 2);
    kept += line;
  }
  return kept;
}

std::string inert_part(const std::string& config, const std::string& git_folder) {
  const std::vector<std::string> sections = split(
      "core extensions user remote branch submodule commit tag init pull push receive gc index lfs",
      ' ');
  const std::vector<std::string> keys = split(
      "repositoryformatversion filemode bare logallrefupdates ignorecase symlinks objectformat "
      "refstorage worktreeconfig sharedrepository autocrlf eol sparsecheckout sparsecheckoutcone "
      "sparse name email url fetch tagopt mirror promisor partialclonefilter remote merge rebase "
      "active gpgsign defaultbranch default denynonfastforwards auto",
      ' ');
  const auto is_inert = [&](std::string_view line) {
    const auto [key, value] = setting_in(line);
    if (key != "worktree" || line.find_first_of("#;\\\"") != std::string::npos)
      return is_among(key, keys);
    // A submodule's config names its checkout, whose `.git` leads back.
    const std::optional<Checkout> checkout = Checkout::at(real_path(join_path(git_folder, value)));
    return checkout && checkout->git_folder == git_folder;
  };
  std::string kept;
  bool is_known_section = false;
  for (const std::string& line : lines_with_ends(config)) {
    const std::string_view text = trim(line);
    const bool is_header = text.starts_with('[') && text.find(']') == text.size() - 1;
    if (text.starts_with('['))
      is_known_section =
          is_header && is_among(lower_case(text.substr(1, text.find_first_of(" ]") - 1)), sections);
    if (text.empty() || (is_known_section && (is_header || is_inert(line)))) kept += line;
  }
  return kept;
}

}  // namespace raider
