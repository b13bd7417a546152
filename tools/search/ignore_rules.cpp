#include "ignore_rules.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "repository.h"

namespace raider {
namespace {

/// Like git, takes a file that cannot be read for an empty one.
std::string rules_in(const std::string& directory, std::string_view name) {
  try {
    return read_file_if_exists(join_path(directory, name)).value_or("");
  } catch (const Error&) {
    return "";
  }
}

bool is_repository(const std::string& directory) { return exists(join_path(directory, ".git")); }

}  // namespace

std::optional<std::string> repository_of(std::string directory) {
  while (directory != "/" && !is_repository(directory)) directory = parent_of(directory);
  return is_repository(directory) ? std::optional(directory) : std::nullopt;
}

IgnoreRules IgnoreRules::above(const std::string& directory, const std::string& root) {
  std::string top =
      repository_of(directory).value_or(is_within(directory, root) ? root : directory);
  IgnoreRules rules;
  if (top == directory) return rules;
  for (const std::string& name : split(relative_to(directory, top), '/')) {
    rules = rules.inside(top, is_repository(top));
    top = join_path(top, name);
    if (rules.ignores(top, true)) rules = {};
  }
  return rules;
}

IgnoreRules IgnoreRules::inside(const std::string& directory, bool is_repository) const {
  IgnoreRules outer = is_repository ? IgnoreRules() : *this;
  if (is_repository)
    for (const std::string& file : ignore_files_of(directory))
      outer = outer.with(directory, rules_in(directory, file));
  return outer.with(directory, rules_in(directory, ".gitignore"));
}

IgnoreRules IgnoreRules::with(std::string_view directory, std::string_view text) const {
  File file{.outer = innermost_, .base = join_path(directory, "").size()};
  for (const std::string& whole : split(without_bom(text), '\n')) {
    std::string_view line = whole;
    if (line.ends_with('\r')) line.remove_suffix(1);
    while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
    if (line.empty() || line.starts_with('#')) continue;
    const bool keeps = line.starts_with('!');
    if (keeps) line.remove_prefix(1);
    const bool only_directories = line.ends_with('/');
    if (only_directories) line.remove_suffix(1);
    const bool anchored = contains(line, "/");
    if (line.starts_with('/')) line.remove_prefix(1);
    file.rules.push_back({Glob(line, Glob::Syntax::gitignore), keeps, only_directories, anchored});
  }
  IgnoreRules rules = *this;
  if (!file.rules.empty()) rules.innermost_ = std::make_shared<File>(std::move(file));
  return rules;
}

bool IgnoreRules::ignores(std::string_view path, bool is_directory) const {
  const std::string_view name = name_of(path);
  for (const File* file = innermost_.get(); file != nullptr; file = file->outer.get()) {
    for (std::size_t i = file->rules.size(); i-- > 0;) {
      const Rule& rule = file->rules[i];
      if (rule.only_directories && !is_directory) continue;
      if (rule.glob.matches(rule.anchored ? path.substr(file->base) : name)) return !rule.keeps;
    }
  }
  return false;
}

}  // namespace raider
