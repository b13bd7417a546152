#include "common/raider/secret_files.h"

#include <algorithm>
#include <array>

#include "common/os/directory.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/expand.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"

namespace raider {
namespace {

constexpr std::size_t max_entries = 200'000;

struct Pattern {
  enum class Against { name, path, path_in_home };

  Glob glob;
  Against against;
  bool is_exception;
  /// This is its path from the home, without the slash of a folder.
  std::string place;
};

std::vector<Pattern> read_patterns() {
  std::vector<Pattern> patterns;
  for (const std::string& line : split(read_file(share_path("secret-files")), '\n')) {
    if (line.starts_with('#')) continue;
    for (std::string word : split(line, ' ')) {
      const bool is_exception = word.starts_with('!');
      if (is_exception) word.erase(0, 1);
      using enum Pattern::Against;
      const auto against = word.starts_with("~/") ? path_in_home
                           : contains(word, "/")  ? path
                                                  : name;
      if (against == path_in_home) word.erase(0, 2);
      const std::string place = word.substr(0, word.find_last_not_of('/') + 1);
      if (word.ends_with('/')) word = place + "{,/**}";
      patterns.push_back(
          {Glob(against == path ? "/**/" + word : word), against, is_exception, place});
    }
  }
  return patterns;
}

const std::vector<Pattern>& patterns() {
  static const std::vector<Pattern> all = read_patterns();
  return all;
}

}  // namespace

SecretFiles::SecretFiles(std::string home, const std::vector<std::string>& lifted)
    : home_(std::move(home)) {
  for (const std::string& glob : lifted)
    for (const std::string& form : {glob, join_path(glob, "**")}) lifted_.emplace_back(form);
}

SecretFiles SecretFiles::of_call(const Json& context) {
  if (!context.has("secrets")) return SecretFiles("", {"/"});
  const auto home = get_env("HOME");
  return SecretFiles(home ? real_path(*home) : "", context["secrets"]["lifted"].strings());
}

bool SecretFiles::holds(std::string_view path) const {
  const bool is_in_home = !home_.empty() && is_within(path, home_);
  const std::string in_home = is_in_home ? relative_to(path, home_) : "";
  const std::array<std::string_view, 3> forms{name_of(path), path, in_home};
  const auto has_match = [&](bool among_exceptions) {
    return std::ranges::any_of(patterns(), [&](const Pattern& pattern) {
      return pattern.is_exception == among_exceptions &&
             pattern.glob.matches(forms.at(static_cast<std::size_t>(pattern.against)));
    });
  };
  return has_match(false) && !has_match(true) &&
         std::ranges::none_of(lifted_, [&](const Glob& glob) { return glob.matches(path); });
}

std::vector<std::string> SecretFiles::at_fixed_places() const {
  std::vector<std::string> found;
  for (const Pattern& pattern : patterns())
    if (pattern.against != Pattern::Against::name && !pattern.is_exception)
      for (const std::string& path : expand_glob(home_, pattern.place))
        found.push_back(join_path(home_, path));
  return found;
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
