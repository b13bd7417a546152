#include "patch.h"

#include "common/os/error.h"
#include "common/os/files.h"

namespace raider {
namespace {

std::string quoted(const std::string& path) {
  std::string text = "\"";
  for (const char byte : path) text += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  return text + '"';
}

std::string_view git_mode(const Entry& entry) {
  if (entry.is_link()) return "120000";
  return (entry.mode & S_IXUSR) != 0 ? "100755" : "100644";
}

/// A commit of these files, for git-fast-import(1).
template <class Read>
std::string commit(std::string_view branch, const Tree& tree, const std::string& prefix,
                   const Read& read) {
  std::string stream =
      fmt::format("commit refs/heads/{}\ncommitter raider <> 0 +0000\ndata 0\n", branch);
  for (const auto& [path, entry] : tree) {
    if (entry.is_unread())
      throw Error("cannot make a diff of '{}': it is unreadable, or larger than {}", path,
                  size_text(max_file_size));
    if (!entry.has_content()) continue;
    const std::string content = read(path, entry);
    stream += fmt::format("M {} inline {}\ndata {}\n", git_mode(entry), quoted(prefix + path),
                          content.size());
    stream.append(content) += '\n';
  }
  return stream;
}

}  // namespace

std::string patch_of(const Changes& changes, const Objects& objects, Folder& root,
                     const std::string& prefix) {
  if (changes.after.empty()) return "";
  const auto read_old = [&](const std::string&, const Entry& old) { return objects.get(old.id); };
  const auto read_new = [&](const std::string& path, const Entry& now) {
    return root.read(path, now);
  };
  const TempDirectory folder("raider-diff");
  const Git git{folder.path(),
                {{"GIT_DIR", folder.path()},
                 {"GIT_CONFIG_GLOBAL", "/dev/null"},
                 {"GIT_CONFIG_NOSYSTEM", "1"},
                 {"GIT_DIFF_OPTS", std::nullopt},
                 {"GIT_OBJECT_DIRECTORY", std::nullopt},
                 {"GIT_COMMON_DIR", std::nullopt}}};
  git.run({"init", "-q", "--bare", "--template="});
  git.run({"fast-import", "--quiet"}, commit("old", changes.before, prefix, read_old) +
                                          commit("new", changes.after, prefix, read_new));
  const std::string patch = git.run({"diff-tree", "-p", "--binary", "old", "new"});
  return patch.empty() ? "" : patch + '\n';
}

}  // namespace raider
