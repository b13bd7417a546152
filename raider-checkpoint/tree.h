#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// What is at a path. The default is nothing.
struct Entry {
  /// The type and the nine permission bits.
  mode_t mode = 0;
  std::uint64_t size = 0;
  /// Of a file's bytes or a link's target; empty if they were not read.
  std::string id;
  /// Differs after any change, unless that came within the same tick of the file system's clock.
  std::uint64_t stamp = 0;
  /// Whether that tick was over when the stamp was taken.
  bool is_settled = false;
  /// These two are not stored. The second is its ctime.
  ino_t inode = 0;
  timespec changed{};

  static Entry from(const struct stat& status);

  [[nodiscard]] bool exists() const { return mode != 0; }
  [[nodiscard]] bool is_folder() const { return S_ISDIR(mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(mode); }
  [[nodiscard]] bool has_content() const { return exists() && !is_folder(); }
  [[nodiscard]] bool is_unread() const { return has_content() && id.empty(); }
  [[nodiscard]] bool is_same_as(const Entry& other) const;
};

/// By path from the root. A folder sorts before what it holds.
using Tree = std::map<std::string, Entry>;

const Entry& entry_at(const Tree& tree, const std::string& path);

/// Two trees with the same paths.
struct Changes {
  Tree before;
  Tree after;

  /// Does nothing if the two are the same.
  void add(const std::string& path, const Entry& old_entry, const Entry& new_entry);
  void remove(const std::string& path);
};

/// Whether a checkpoint may name it: it stays below the root, and out of `.git` and of the folders
/// where raider keeps its own state.
bool is_recordable(std::string_view path);

/// The first few, quoted, for a message.
std::string some_of(const std::vector<std::string>& paths);

std::string serialized(const Tree& tree);
/// Throws an Error for what is malformed or not recordable.
Tree parse_tree(std::string_view text);

}  // namespace raider
