#include "sandbox/git_files.h"

#include <unistd.h>

#include "common/os/directory.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/git_config.h"

namespace raider {
namespace {

constexpr int max_module_depth = 8;

std::string text_of(const std::string& path) {
  return is_regular_file(path) && ::access(path.c_str(), R_OK) == 0 ? read_file(path) : "";
}

void add_guarded(const std::string& folder, std::vector<std::string>& paths, int depth) {
  if (exists(folder + "/HEAD"))
    for (const char* name : {"config", "hooks", "config.worktree", "commondir"})
      paths.push_back(join_path(folder, name));
  for (const std::string& name : list_directory(folder + "/worktrees"))
    for (const char* file : {"commondir", "gitdir", "config.worktree"})
      paths.push_back(fmt::format("{}/worktrees/{}/{}", folder, name, file));
  // The name of a submodule may have slashes.
  const std::string modules = exists(folder + "/HEAD") ? folder + "/modules" : folder;
  for (const std::string& name : list_directory(modules))
    if (depth < max_module_depth && entry_type(join_path(modules, name)) == DT_DIR)
      add_guarded(join_path(modules, name), paths, depth + 1);
}

}  // namespace

std::optional<Checkout> Checkout::at(const std::string& top) {
  const std::string link = join_path(top, ".git");
  if (entry_type(link) == DT_DIR) return Checkout{top, link, link};
  constexpr std::string_view prefix = "gitdir:";
  const std::string text = text_of(link);
  const std::string folder =
      real_path(text.starts_with(prefix) ? join_path(top, trim(text.substr(prefix.size()))) : link);
  if (!is_directory(folder)) return std::nullopt;
  const auto leads_to = [&](std::string_view path, const std::string& place) {
    return real_path(join_path(folder, trim(path))) == place;
  };
  if (name_of(parent_of(folder)) == "worktrees")
    return Checkout{top, parent_of(parent_of(folder)), folder,
                    leads_to(text_of(folder + "/gitdir"), link)};
  for (const std::string& line : split(text_of(folder + "/config"), '\n'))
    if (const auto [key, value] = setting_in(line); key == "worktree" && leads_to(value, top))
      return Checkout{top, folder, folder};
  return Checkout{top, folder, folder, false};
}

std::optional<Checkout> Checkout::around(const std::string& folder, const std::string& home) {
  std::string top = folder;
  while (top != "/" && !exists(top + "/.git")) top = parent_of(top);
  return top != folder && is_within(home, top) ? std::nullopt : at(top);
}

std::vector<std::string> Checkout::hooks_and_config() const {
  std::vector<std::string> paths;
  add_guarded(git_folder, paths, 0);
  if (git_folder != join_path(top, ".git")) paths.push_back(join_path(top, ".git"));
  for (const std::string& line : split(text_of(git_folder + "/config"), '\n')) {
    auto [key, value] = setting_in(line);
    if (value.starts_with("~/")) value.replace(0, 1, get_env("HOME").value_or(""));
    if (key == "hookspath") paths.push_back(normal_path(join_path(top, value)));
    if (key == "path") paths.push_back(normal_path(join_path(git_folder, value)));
  }
  return paths;
}

bool Checkout::tracks_any_in(const std::string& folder) const {
  return is_within(folder, top) && is_directory(folder) &&
         !output_of(reader(), {"ls-files", "--", ":(literal)" + folder}).empty();
}

Git Checkout::reader() const {
  // With GIT_DIR, git reads another user's repository too, as a command could make it do.
  return {top,
          {{"GIT_DIR", own_folder},
           {"GIT_WORK_TREE", top},
           {"GIT_NO_REPLACE_OBJECTS", "1"},
           {"GIT_NO_LAZY_FETCH", "1"},
           {"GIT_ALLOW_PROTOCOL", "none"}}};
}

std::string output_of(const Git& git, const std::vector<std::string>& arguments,
                      std::string_view input) {
  try {
    Captured done = git.attempt(arguments, input);
    if (done.timed_out || done.overflowed || done.status.signal != 0)
      throw Error("git {} {}", arguments.at(0), done.problem());
    return std::move(done.out);
  } catch (const SysError& error) {
    if (error.code() != ENOENT) throw;
    return "";
  }
}

}  // namespace raider
