#pragma once

#include "common/text/text.h"
#include "folder.h"
#include "repository.h"

namespace raider {

/// A larger file is never read. It is stored only when an undo replaces it.
inline constexpr std::size_t max_file_size = 32 * MiB;

/// Returns the id that git gives a blob of these bytes, so that its copy can stand in for ours.
std::string id_of(std::string_view content);

/// Keeps contents by their id, in a file each. Several threads may use it at once.
class Objects {
 public:
  /// Makes the folder if need be.
  explicit Objects(std::string folder);

  [[nodiscard]] bool has(const std::string& id) const;
  /// Whether the content of this entry can be written out again.
  [[nodiscard]] bool can_restore(const Entry& entry) const;
  [[nodiscard]] std::size_t size_on_disk(const std::string& id) const;

  /// Stores the content and returns its id.
  std::string put(std::string_view content) const;
  /// Throws an Error if it is missing or damaged.
  [[nodiscard]] std::string get(const std::string& id) const;
  /// Copies in from git what we lack of a tree, up to `limit` bytes, and returns how many it took.
  std::size_t borrow(const Repository& lender, const Tree& tree,
                     std::size_t limit = SIZE_MAX) const;
  void keep_only(const Names& wanted) const;

  /// Stores a file of any size that is about to be removed or replaced, and sets its id. A large
  /// one is not copied if a hard link will do.
  void take_over(Folder& root, const std::string& path, Entry& entry) const;
  /// Writes a file or link of any size.
  void restore(Folder& root, const std::string& path, const Entry& entry) const;
  void print(const Entry& entry) const;

 private:
  [[nodiscard]] std::string path_of(const std::string& id) const { return folder_ + '/' + id; }

  std::string folder_;
};

/// Makes or replaces a private file in one step.
void put_file(const std::string& path, std::initializer_list<std::string_view> pieces);
std::string get_file(const std::string& path);

}  // namespace raider
