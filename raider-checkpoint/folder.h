#pragma once

#include <functional>
#include <optional>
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
  /// For another thread.
  [[nodiscard]] Folder duplicate() const { return {path_, Fd::duplicate(root_.get())}; }

  /// Without an id. Nothing, if a file or a link stands in the place of a parent.
  Entry look_at(const std::string& path);
  /// In seconds since the epoch, if the file system knows.
  std::optional<double> birth_of(const std::string& path);
  /// Gives each name in a folder, and what is there. The root is "". `take` must not use this
  /// Folder.
  void list(const std::string& path,
            const std::function<void(std::string_view, const Entry&)>& take);
  /// The same without looking at each.
  void list_names(const std::string& path,
                  const std::function<void(const char*, bool may_be_folder)>& take);
  Fd open(const std::string& path);
  /// A file's bytes, or a link's target.
  std::string read(const std::string& path, const Entry& entry);

  /// These make missing parents. `write` replaces a file or link in one step.
  void write(const std::string& path, const Entry& entry, std::string_view content);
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

}  // namespace raider
