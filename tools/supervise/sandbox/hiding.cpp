#include "sandbox/hiding.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// git would take the files of an emptied folder for deleted, so those are hidden one by one.
void add_hidden(const std::string& path, const std::optional<Checkout>& checkout,
                std::set<std::string>& paths) {
  if (entry_type(path) == DT_LNK) return;
  const auto entries = checkout && checkout->tracks_any_in(path) ? entries_of(path) : std::nullopt;
  if (!entries) return void(paths.insert(path));
  for (const DirectoryEntry& entry : *entries)
    add_hidden(join_path(path, entry.name), checkout, paths);
}

/// `git add -A` would fail on a hidden file that is neither tracked nor ignored.
void exclude_from_git(const std::set<std::string>& paths, const Checkout& checkout, View& view) {
  std::string lines;
  for (const std::string& path : paths)
    if (is_within(path, checkout.top) && !contains(path, "\n"))
      lines += fmt::format("\n/{}", Glob::escape(relative_to(path, checkout.top)));
  const std::string file = checkout.git_folder + "/info/exclude";
  if (!lines.empty() && is_regular_file(file) && real_path(file) == file)
    view.disguise(file, read_file(file) + lines + '\n');
}

}  // namespace

void hide_secrets(const SandboxRequest& request, const Findings& found,
                  const std::optional<Checkout>& checkout, View& view) {
  std::set<std::string> paths;
  for (const std::set<std::string>& group : {found.secrets, found.hidden})
    for (const std::string& path : group) add_hidden(path, checkout, paths);
  // git would take a hidden file for a changed one, and can show what it tracks in any case.
  if (request.runs_git && checkout)
    for (const auto& [path, content] : checkout->indexed(paths)) {
      if (!is_regular_file(path)) continue;
      paths.erase(path);
      if (read_file(path) != content) view.disguise(path, content);
    }
  if (checkout) exclude_from_git(paths, *checkout, view);
  for (const std::string& path : paths) view.hide(path);
}

void hide_logins(const Checkout& checkout, const SandboxRequest& request, View& view) {
  const std::string path = checkout.git_folder + "/config";
  if (entry_type(path) != DT_REG || ::access(path.c_str(), R_OK) != 0) return;
  const std::string config = read_file(path);
  if (const std::string shown = without_logins(config);
      shown != config && SecretFiles(request.home, request.lifted).holds(path))
    view.disguise(path, shown);
}

void hide_sockets(const Findings& found, double started, View& view) {
  constexpr std::size_t path_field = 7;
  std::set<std::string> names;
  for (const std::string& line : split(read_file("/proc/net/unix"), '\n')) {
    const std::vector<std::string> fields = split(line, ' ');
    if (fields.size() <= path_field) continue;
    const std::string path = join({fields.begin() + path_field, fields.end()}, " ");
    names.emplace(name_of(path));
    if (path.starts_with('/') && is_socket(path)) view.hide(real_path(path));
  }
  for (const std::string& path : found.sockets)
    if (struct stat status{};
        ::lstat(path.c_str(), &status) == 0 &&
        (seconds_of(status.st_ctim) < started || names.contains(std::string(name_of(path)))))
      view.hide(path);
}

}  // namespace raider
