#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/text.h"

namespace raider {

/// The bytes of a regular file. A FIFO or device, or more than `limit` bytes, is an Error.
std::string read_file(const std::string& path, std::size_t limit = 16 * MiB);
/// Reads a file as `read_file` does, but gives no value where nothing exists at `path`.
std::optional<std::string> read_file_if_exists(const std::string& path,
                                               std::size_t limit = 16 * MiB);

/// Readers see the old content or the new, never a part. An existing file keeps its mode; a new
/// one gets `mode`, less the umask. A symlink at `path` is replaced, not followed.
void write_atomically(const std::string& path, std::string_view content, mode_t mode = 0666);

/// Makes a directory with its missing parents.
void make_directories(const std::string& path, mode_t mode = 0777);
/// Never follows a symlink, and never throws.
void remove_tree(const std::string& path) noexcept;
/// Sorted names without "." and ".."; none if there is no such directory.
std::vector<std::string> list_directory(const std::string& path);

/// These four tests follow symlinks.
bool is_directory(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_socket(const std::string& path);
bool is_executable(const std::string& path);
/// Tells whether anything is at `path`, even a dangling symlink.
bool exists(const std::string& path);

/// Returns $TMPDIR, else /tmp.
std::string temporary_root();

/// A private directory under $TMPDIR, removed with its content.
class TempDirectory {
 public:
  explicit TempDirectory(std::string_view prefix);
  /// PREFIX-SUFFIX, for one whose name another process must know.
  TempDirectory(std::string_view prefix, std::string_view suffix);
  TempDirectory(const TempDirectory&) = delete;
  TempDirectory& operator=(const TempDirectory&) = delete;
  ~TempDirectory() { remove_tree(path_); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace raider
