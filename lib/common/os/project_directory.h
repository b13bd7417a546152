#pragma once

#include <string>

#include "common/os/fd.h"

namespace raider {

/// A directory that is held open and follows no symlink below it. A repository can ship any
/// name under `.raider/` as a link, and must not steer our writes with it.
class ProjectDirectory {
 public:
  /// `.raider/` of `root`, made if need be, with its `.gitignore`.
  static ProjectDirectory create(const std::string& root);
  /// Opens `.raider/` of `root` without writing anything. Throws a SysError with ENOENT if there is
  /// none.
  static ProjectDirectory open(const std::string& root);

  [[nodiscard]] ProjectDirectory create_folder(const std::string& name) const;
  [[nodiscard]] ProjectDirectory open_folder(const std::string& name) const;
  /// Makes git ignore all in this folder, whatever ignore files the repository ships.
  void hide_from_git() const;
  /// Anything but a regular file is an Error.
  [[nodiscard]] Fd open_file(const std::string& name, int flags, mode_t mode = 0666) const;
  /// False, with errno set, if the file stays.
  bool remove(const std::string& name) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path_of(const std::string& name) const;

 private:
  ProjectDirectory(Fd fd, std::string path) : fd_(std::move(fd)), path_(std::move(path)) {}
  explicit ProjectDirectory(const std::string& root);

  [[nodiscard]] Fd open_entry(const std::string& name, int flags, mode_t mode) const;
  void write_gitignore() const;

  Fd fd_;
  std::string path_;
};

}  // namespace raider
