#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace raider {

/// Converts a `timespec` or a `statx_timestamp`.
template <class Time>
std::uint64_t nanoseconds_of(const Time& time) {
  return (static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U) +
         static_cast<std::uint64_t>(time.tv_nsec);
}

/// What ties a change to a run, from the weakest to the strongest.
enum class Tie {
  foreign,  ///< nothing: someone else made it while the run went on
  time,     ///< it happened while a command ran
  command,  ///< and a command named the file
  tool,     ///< a file tool named the file
};

/// What is at a path. The default is nothing.
struct Entry {
  /// The type and the nine permission bits.
  mode_t mode = 0;
  /// For an opaque folder this is 1 if it matters that the folder holds something, and it does.
  std::uint64_t size = 0;
  /// Names a file's bytes or a link's target in Objects. It is empty if they were not read.
  std::string id;
  /// Differs after any change, unless that came within the same tick of the file system's clock.
  std::uint64_t stamp = 0;
  /// Whether that tick was over when the stamp was taken.
  bool is_settled = false;
  /// These two outlast a rename. The time is a file's mtime or an opaque folder's birth, in
  /// nanoseconds. Both are 0 in a checkpoint of release 0.2.0 or older.
  ino_t inode = 0;
  std::uint64_t modified = 0;
  bool is_ignored = false;
  /// An opaque folder is one whose content is not listed. It can be moved, but not rebuilt.
  bool is_opaque = false;
  Tie tie = Tie::tool;
  /// The ctime is not stored.
  timespec changed{};

  static Entry from(const struct stat& status);

  [[nodiscard]] bool exists() const { return mode != 0; }
  [[nodiscard]] bool is_folder() const { return S_ISDIR(mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(mode); }
  [[nodiscard]] bool has_content() const { return exists() && !is_folder(); }
  [[nodiscard]] bool is_unread() const { return has_content() && id.empty(); }
  /// Whether the id is a hash of the content. That of a file too large to read is only a name.
  [[nodiscard]] bool is_hashed() const { return id.size() == 40; }
  /// Whether the two have the same mode and content.
  [[nodiscard]] bool is_same_as(const Entry& other) const;
  /// Whether the two are one file or opaque folder with unchanged content, wherever it is now.
  [[nodiscard]] bool is_same_object(const Entry& other) const;
};

using Names = std::unordered_set<std::string>;

/// Holds entries by their path from the root. A folder sorts before what it holds.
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

/// Returns the first few paths, quoted, for a message.
std::string some_of(const std::vector<std::string>& paths);

std::string serialized(const Tree& tree);
/// Throws an Error for what is malformed or not recordable.
Tree parse_tree(std::string_view text);

}  // namespace raider
