#include "config/layout.h"

#include <array>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// The nearest directory with a `.git`, or "".
std::string git_top(const std::string& root) {
  for (std::string directory = root;; directory = parent_of(directory)) {
    if (exists(join_path(directory, ".git"))) return directory;
    if (directory == "/") return "";
  }
}

FileChoice choose_file(Settings& settings, const char* name, const char* legacy_name) {
  const std::string path = join_path(settings.root, name);
  const std::string legacy = join_path(settings.root, legacy_name);
  if (!exists(path)) return {.path = legacy};
  if (!exists(legacy)) return {.path = path};
  settings.warnings.push_back(fmt::format("ignoring '{}': '{}' is in use", legacy_name, name));
  return {.path = path, .ignored = legacy};
}

/// A config file is none of them, since saving a setting must change nothing else.
bool has_raider_context(const Settings& settings) {
  const auto has = [&](const char* name) { return is_directory(join_path(settings.root, name)); };
  return exists(settings.instructions.path) || has(".raider/skills") || has(".raider/agents") ||
         has(".raider/packs");
}

}  // namespace

ClaudeFiles locate_project(const Options& options, Settings& settings) {
  if (options.root.empty() || !is_directory(options.root))
    throw UsageError("the root '{}' is no directory", options.root);
  const std::string& root = settings.root = real_path(options.root);
  if (const auto home = get_env("HOME")) settings.home = real_path(*home);
  std::string top = git_top(root);
  // A repository of dotfiles must not open the whole home to every folder in it.
  settings.repository = top.empty() || is_within(settings.home, top) ? root : top;
  settings.config_file = choose_file(settings, ".raider/config.yml", ".raider.yml");
  settings.instructions = choose_file(settings, ".raider/instructions.md", ".raider.md");

  ClaudeFiles claude{.project_folder = root};
  if (const auto folder = get_env("CLAUDE_CONFIG_DIR"))
    claude.home_folder = real_path(*folder);
  else if (!settings.home.empty())
    claude.home_folder = join_path(settings.home, ".claude");
  if (top.empty()) top = is_within(root, settings.home) ? settings.home : root;
  for (settings.walk = {root}; settings.walk.front() != top;)
    settings.walk.insert(settings.walk.begin(), parent_of(settings.walk.front()));

  for (const std::string& directory : settings.walk) {
    const std::string folder = join_path(directory, ".claude");
    const bool is_project = exists(join_path(directory, "CLAUDE.md")) ||
                            (folder != claude.home_folder && is_directory(folder));
    if (is_project) claude.project_folder = directory;
    if (is_project || exists(join_path(directory, "CLAUDE.local.md")))
      claude.are_in_project = root != settings.home;
  }

  return claude;
}

Layout choose_layout(const Options& options, const Settings& settings) {
  if (options.bare) return Layout::bare;
  if (settings.root == settings.home) return Layout::native;
  if (has_raider_context(settings)) return Layout::raider;
  if (settings.claude && settings.claude->are_in_project) return Layout::claude;
  return exists(settings.config_file.path) ? Layout::raider : Layout::native;
}

std::string_view name_of(Layout layout) {
  constexpr std::array names{"bare", "native", "raider", "claude"};
  return names.at(static_cast<std::size_t>(layout));
}

std::string home_config_file(const Settings& settings) {
  return settings.home.empty() ? "" : join_path(settings.home, ".raider/config.yml");
}

}  // namespace raider
