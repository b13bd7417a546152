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

bool has_raider_files(const Settings& settings) {
  const auto has = [&](const char* name) { return is_directory(join_path(settings.root, name)); };
  return exists(settings.config_file.path) || exists(settings.instructions.path) ||
         has(".raider/skills") || has(".raider/agents") || has(".raider/packs");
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
  for (claude.walk = {root}; claude.walk.front() != top;)
    claude.walk.insert(claude.walk.begin(), parent_of(claude.walk.front()));

  bool has_claude_files = false;
  for (const std::string& directory : claude.walk) {
    const std::string folder = join_path(directory, ".claude");
    const bool is_project = exists(join_path(directory, "CLAUDE.md")) ||
                            (folder != claude.home_folder && is_directory(folder));
    if (is_project) claude.project_folder = directory;
    if (is_project || exists(join_path(directory, "CLAUDE.local.md"))) has_claude_files = true;
  }

  if (options.bare)
    settings.layout = Layout::bare;
  else if (root != settings.home && has_raider_files(settings))
    settings.layout = Layout::raider;
  else if (root != settings.home && has_claude_files)
    settings.layout = Layout::claude;
  return claude;
}

std::string_view name_of(Layout layout) {
  constexpr std::array names{"bare", "native", "raider", "claude"};
  return names.at(static_cast<std::size_t>(layout));
}

std::string home_config_file(const Settings& settings) {
  return settings.home.empty() ? "" : join_path(settings.home, ".raider/config.yml");
}

}  // namespace raider
