#include "sandbox/view.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// bwrap takes 9,000 arguments, and its time grows with the square of the mounts.
constexpr std::size_t max_mounts = 1000;

/// Finds the entry for the path or the nearest folder above it, such as the mount that decides.
template <class Places>
auto nearest(const Places& places, std::string path) {
  while (!places.contains(path) && path != "/") path = parent_of(path);
  return places.find(path);
}

/// A command that runs may still have the file of an earlier content in use.
std::string file_with(const std::string& content, const std::string& folder) {
  for (int number = 1;; ++number) {
    std::string path = fmt::format("{}/disguise-{}", folder, number);
    if (!exists(path)) write_atomically(path, content);
    if (read_file(path) == content) return path;
  }
}

}  // namespace

bool is_within_any(const std::string& path, const std::set<std::string>& places) {
  return nearest(places, path) != places.end();
}

void View::replace(const std::string& path, const std::string& source) {
  mounts_[path] = {Kind::replaced, source};
}

// A command can rename the folders that it sees above a mount point, so we mount the topmost one.
void View::reveal(const std::string& path) {
  const auto above = nearest(mounts_, path);
  if (above == mounts_.end() || above->second.kind != Kind::replaced || above->first == path)
    return;
  const std::string top = path.substr(0, path.find('/', above->first.size() + 1));
  if (exists(top)) mounts_[top] = {Kind::read_only, top};
}

void View::overlay(const std::string& path, const std::string& source) {
  mounts_[path] = {Kind::overlaid, source};
}

void View::allow_writing(const std::string& path) {
  reveal(path);
  writable_.insert(path);
}

void View::append(const std::string& path, const std::string& text) {
  if (!is_regular_file(path) || real_path(path) != path) return;
  disguises_[path] = (disguises_.contains(path) ? disguises_[path] : read_file(path)) + text;
}

bool View::lets_write(std::string path) const {
  for (;; path = parent_of(path)) {
    if (read_only_.contains(path) || hidden_.contains(path)) return false;
    if (writable_.contains(path)) return true;
    if (path == "/") return false;
  }
}

std::vector<std::string> View::writable() const {
  std::vector<std::string> folders(writable_.begin(), writable_.end());
  for (const auto& [path, mount] : mounts_)
    if (mount.kind != Kind::read_only) folders.push_back(path);
  return folders;
}

View::Mounts View::with_guards(const std::string& folder) const {
  Mounts mounts = mounts_;
  mounts.try_emplace("/", Mount{Kind::read_only, "/"});
  const auto kind_at = [&](const std::string& path) { return nearest(mounts, path)->second.kind; };
  const auto is_in_sight = [&](const std::string& path) {
    return kind_at(path) != Kind::empty && kind_at(path) != Kind::replaced;
  };
  // They nest both ways, since a worktree lies in a folder of settings. So parents go first.
  std::map<std::string, Kind> rights;
  for (const std::string& path : writable_) rights[path] = Kind::writable;
  // A guard inside a hidden folder would bring a part of it back into sight.
  const auto is_hidden = [&](const std::string& path) { return is_within_any(path, hidden_); };
  for (const std::string& path : read_only_)
    if (!is_hidden(path) || writable_.contains(path)) rights[path] = Kind::read_only;
  for (const auto& [path, kind] : rights)
    if ((kind_at(path) == Kind::writable) != (kind == Kind::writable) && exists(path))
      mounts[path] = {kind, path};
  std::map<std::string, std::string> sources = masks_;
  for (const auto& [path, content] : disguises_) sources[path] = file_with(content, folder);
  for (const auto& [path, source] : sources)
    if (is_in_sight(path) && !is_hidden(path)) mounts[path] = {Kind::read_only, source};
  // bwrap mounts without devices, so to open this one is refused.
  for (const std::string& path : hidden_)
    if (is_in_sight(path) && exists(path))
      mounts[path] = {is_directory(path) ? Kind::empty : Kind::read_only, "/dev/null"};
  if (mounts.size() > max_mounts)
    throw Error("the sandbox cannot guard over {} files\nhint: name their folder in a rule",
                max_mounts);
  return mounts;
}

std::vector<std::string> View::options(const std::string& folder) const {
  const Mounts mounts = with_guards(folder);
  // A guarded file must not move out from under its guard with its folder. A folder that has a
  // mount on it cannot be renamed, even if a later mount covers that one.
  std::map<std::string, std::set<std::string>> pinned;
  for (const auto& [path, mount] : mounts) {
    const auto& [top, above] = *nearest(mounts, parent_of(path));
    for (std::string up = parent_of(path); above.kind == Kind::writable && up != top;
         up = parent_of(up))
      pinned[top].insert(up);
  }
  std::vector<std::string> options;
  std::vector<std::string> last;
  for (const auto& [path, mount] : mounts) {
    for (const std::string& pin : pinned[path])
      options.insert(options.end(), {"--ro-bind", pin, pin});
    if (mount.kind == Kind::empty) {
      options.insert(options.end(), {"--tmpfs", path});
      last.insert(last.end(), {"--remount-ro", path});
    } else {
      options.insert(options.end(),
                     {mount.kind == Kind::read_only ? "--ro-bind" : "--bind", mount.source, path});
    }
    if (path == "/") options.insert(options.end(), {"--dev", "/dev", "--proc", "/proc"});
  }
  options.insert(options.end(), last.begin(), last.end());
  return options;
}

}  // namespace raider
