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

/// Returns the files that git converts on their way in, which `git apply` does too before it looks
/// for the lines of a patch. It gets along with either kind of line end.
Names converted_files(const Git& target, const Tree& tree) {
  std::string paths;
  for (const auto& [path, entry] : tree) paths.append(path) += '\0';
  const std::vector<std::string> fields =
      split(target.run({"check-attr", "-z", "--stdin", "filter", "ident", "working-tree-encoding"},
                       paths),
            '\0');
  Names converted;
  for (std::size_t i = 0; i + 2 < fields.size(); i += 3)
    if (fields[i + 2] != "unspecified" && fields[i + 2] != "unset") converted.insert(fields[i]);
  return converted;
}

/// Writes the input of git-fast-import(1) for a repository of our own in `folder`.
class CommitWriter {
 public:
  CommitWriter(const std::optional<Repository>& target, const Changes& changes,
               const std::string& folder) {
    if (!target) return;
    target_ = target->git();
    prefix_ = target_.run({"rev-parse", "--show-prefix"});
    object_format_ = target->object_format();
    converted_ = converted_files(target_, changes.after);
    target_.environment["GIT_OBJECT_DIRECTORY"] = folder + "/objects";
  }

  [[nodiscard]] const std::string& object_format() const { return object_format_; }

  template <class Read>
  [[nodiscard]] std::string commit(std::string_view branch, const Tree& tree,
                                   const Read& read) const {
    std::string stream =
        fmt::format("commit refs/heads/{}\ncommitter raider <> 0 +0000\ndata 0\n", branch);
    for (const auto& [path, entry] : tree) {
      if (entry.is_unread())
        throw Error("cannot make a diff of '{}': it is unreadable, or larger than {}", path,
                    size_text(max_file_size));
      if (!entry.has_content()) continue;
      const std::string content = read(path, entry);
      const bool is_converted = !entry.is_link() && converted_.contains(path);
      stream +=
          fmt::format("M {} {} {}\n", git_mode(entry),
                      is_converted ? convert(path, content) : "inline", quoted(prefix_ + path));
      if (!is_converted)
        stream.append(fmt::format("data {}\n", content.size())).append(content) += '\n';
    }
    return stream;
  }

 private:
  /// Returns the id of the result. A bare repository within a clone has a config that is the
  /// clone's, so its filters do not run.
  [[nodiscard]] std::string convert(const std::string& path, const std::string& content) const {
    return target_.run(
        {"-c", "safe.bareRepository=explicit", "hash-object", "-w", "--stdin", "--path=" + path},
        content);
  }

  Git target_;
  std::string prefix_;
  std::string object_format_ = "sha1";
  Names converted_;
};

}  // namespace

std::string patch_of(const Changes& changes, const Objects& objects, Folder& root,
                     const std::optional<Repository>& target) {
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
  const CommitWriter writer(target, changes, folder.path());
  git.run({"init", "-q", "--bare", "--template=", "--object-format=" + writer.object_format()});
  git.run({"fast-import", "--quiet"}, writer.commit("old", changes.before, read_old) +
                                          writer.commit("new", changes.after, read_new));
  const std::string patch = git.run({"diff-tree", "-p", "--binary", "old", "new"});
  return patch.empty() ? "" : patch + '\n';
}

}  // namespace raider
