#include "common/raider/secret_files.h"

#include <algorithm>

#include "common/os/directory.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"

namespace raider {
namespace {

constexpr std::size_t max_entries = 200'000;

}  // namespace

SecretFiles::SecretFiles(const std::string& home, const std::vector<std::string>& lifted) {
  for (std::string line : split(read_file(share_path("secret-files")), '\n')) {
    if (line.starts_with('#') || (line.starts_with("~/") && home.empty())) continue;
    const bool is_exception = line.starts_with('!');
    if (is_exception) line.erase(0, 1);
    const bool is_name = !contains(line, "/");
    if (line.ends_with('/')) line.replace(line.size() - 1, 1, "{,/**}");
    if (line.starts_with("~/"))
      line = join_path(Glob::escape(home), line.substr(2));
    else if (!is_name)
      line.insert(0, "/**/");
    (is_exception ? exceptions_ : secrets_).push_back({Glob(line), is_name});
  }
  for (const std::string& glob : lifted)
    for (const std::string& form : {glob, join_path(glob, "**")})
      exceptions_.push_back({Glob(form)});
}

SecretFiles SecretFiles::of_call(const Json& context) {
  if (!context.has("secrets")) return {};
  const auto home = get_env("HOME");
  return SecretFiles(home ? real_path(*home) : "", context["secrets"]["lifted"].strings());
}

bool SecretFiles::holds(std::string_view path) const {
  const auto matches = [path, name = name_of(path)](const Pattern& pattern) {
    return pattern.glob.matches(pattern.is_name ? name : path);
  };
  return std::ranges::any_of(secrets_, matches) && std::ranges::none_of(exceptions_, matches);
}

std::vector<std::string> SecretFiles::below(const std::string& folder, bool skips_dot_names) const {
  std::vector<std::string> found;
  std::size_t seen = 0;
  for (std::vector<std::string> folders{folder}; !folders.empty();) {
    const std::string here = std::move(folders.back());
    folders.pop_back();
    for (const auto& [name, type] : entries_of(here).value_or(std::vector<DirectoryEntry>())) {
      if (++seen > max_entries) throw Error("'{}' has over {} entries", folder, max_entries);
      if (skips_dot_names && name.starts_with('.')) continue;
      std::string path = join_path(here, name);
      if (type == DT_DIR)
        folders.push_back(std::move(path));
      else if (type == DT_REG && holds(path))
        found.push_back(std::move(path));
    }
  }
  return found;
}

}  // namespace raider
