#include "sandbox/hiding.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/git_config.h"

namespace raider {
namespace {

constexpr std::size_t max_hidden_one_by_one = 100;

/// Adds all that lies in the folder, and tells whether that was little enough.
bool add_content(const std::string& folder, std::set<std::string>& paths) {
  const auto entries = entries_of(folder);
  if (!entries) paths.insert(folder);
  for (const auto& [name, type] : entries.value_or(std::vector<DirectoryEntry>())) {
    if (type == DT_DIR && !add_content(join_path(folder, name), paths)) return false;
    if (type != DT_DIR && type != DT_LNK) paths.insert(join_path(folder, name));
  }
  return paths.size() <= max_hidden_one_by_one;
}

}  // namespace

void hide_secrets(const Findings& found, const std::optional<Checkout>& checkout, View& view) {
  std::set<std::string> paths;
  for (const std::set<std::string>& group : {found.secrets, found.hidden})
    for (const std::string& path : group) {
      // Once the call has ended, a git in the background would take an emptied folder for deleted.
      std::set<std::string> files;
      if (checkout && checkout->tracks_any_in(path) && add_content(path, files))
        paths.merge(files);
      else
        paths.insert(path);
    }
  for (const std::string& path : paths) view.hide(path);
}

void exclude_from_git(const std::set<std::string>& paths, const Checkout& checkout, View& view) {
  std::string lines;
  for (const std::string& path : paths)
    if (is_within(path, checkout.top) && !contains(path, "\n"))
      lines += fmt::format("\n/{}", Glob::escape(relative_to(path, checkout.top)));
  if (!lines.empty()) view.append(checkout.git_folder + "/info/exclude", lines + '\n');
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
