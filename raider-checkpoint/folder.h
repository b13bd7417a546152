#pragma once

#include <functional>
#include <vector>

#include "common/os/fd.h"
#include "tree.h"

namespace raider {

/// The files below a root, reached without following a symlink: whatever a checkpoint names and
/// whatever a command has left there, nothing outside is read or written. Throws SysError.
class Folder {
 public:
  explicit Folder(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Makes a second Folder for the same place, which another thread can use.
  [[nodiscard]] Folder duplicate() const { return {path_, Fd::duplicate(root_.get())}; }

  /// Returns an entry without an id. It is nothing if a file or a link stands in the place of a
  /// parent.
  Entry look_at(const std::string& path);
  /// Looks as `look_at` does, but if `known` is opaque and that very folder is there, the result is
  /// opaque too.
  Entry look_for(const std::string& path, const Entry& known);
  /// Returns nanoseconds since the epoch, or 0 if the file system does not know.
  std::uint64_t birth_of(const std::string& path);
  /// Counts the names in a folder, but not past `limit`.
  std::size_t count_names(const std::string& path, std::size_t limit);
  /// Gives each name in a folder, and what is there. The root is "". `take` must not use this
  /// Folder.
  void list(const std::string& path,
            const std::function<void(std::string_view, const Entry&)>& take);
  /// Lists a folder as `list` does, without looking at each entry.
  void list_names(const std::string& path,
                  const std::function<void(const char*, bool may_be_folder)>& take);
  Fd open(const std::string& path);
  /// A file's bytes, or a link's target.
  std::string read(const std::string& path, const Entry& entry);

  /// These make missing parents. `write` replaces a file or link in one step.
  void write(const std::string& path, const Entry& entry, std::string_view content);
  /// Replaces a file as `write` does, with a large one that `make` creates under the name that it
  /// is given in a folder.
  void replace(const std::string& path, const std::function<void(int, const char*)>& make);
  /// Fails if something is at `to`.
  void move(const std::string& from, const std::string& to);
  /// Returns false if there can be no hard link, as on another file system.
  bool link_to(const std::string& path, const std::string& outside);
  /// With `is_news` it also gets the current time, so that build tools notice it.
  void set_file_mode(const std::string& path, mode_t mode, bool is_news);
  Fd create(const std::string& path, mode_t mode);
  void make_folder(const std::string& path);
  void set_folder_mode(const std::string& path, mode_t mode);
  void remove(const std::string& path, const Entry& entry);

 private:
  enum class Missing { fails, is_made };

  Folder(std::string path, Fd root) : path_(std::move(path)), root_(std::move(root)) {}

  /// Valid until the next call.
  int folder_at(std::string_view path, Missing missing = Missing::fails);
  int parent_at(std::string_view path, Missing missing = Missing::fails);

  std::string path_;
  Fd root_;
  /// The folder last used, since neighbours come in a row.
  std::string recent_path_;
  Fd recent_;
};

/// Copies what is left to read of one file to another.
void copy_bytes(const Fd& from, const Fd& to);

}  // namespace raider
