#pragma once

#include "common/os/project_directory.h"
#include "repository.h"

namespace raider {

/// A larger file is not read, and so cannot be brought back.
inline constexpr std::size_t max_file_size = 32 * MiB;

/// The id that git gives a blob of these bytes, so that its copy can stand in for ours.
std::string id_of(std::string_view content);

/// Contents by their id, a file each.
class Objects {
 public:
  explicit Objects(ProjectDirectory folder);

  [[nodiscard]] bool has(const std::string& id) const { return ids_.contains(id); }
  [[nodiscard]] const Names& ids() const { return ids_; }
  /// The bytes that `put` has stored so far.
  [[nodiscard]] std::size_t added() const { return added_; }
  [[nodiscard]] std::size_t size_on_disk(const std::string& id) const;

  void put(const std::string& id, std::string_view content);
  /// Throws an Error if it is missing or damaged.
  [[nodiscard]] std::string get(const std::string& id) const;
  /// Copies in from git what we lack of a tree, up to `limit` bytes.
  void borrow(const Repository& lender, const Tree& tree, std::size_t limit = SIZE_MAX);
  void keep_only(const Names& wanted);

 private:
  ProjectDirectory folder_;
  Names ids_;
  std::size_t added_ = 0;
};

/// Makes or replaces a private file in one step.
void put_file(const ProjectDirectory& folder, const std::string& name,
              std::initializer_list<std::string_view> pieces);
std::string get_file(const ProjectDirectory& folder, const std::string& name);
/// In whole blocks; 0 if it is not there.
std::size_t size_of_file(const ProjectDirectory& folder, const std::string& name);

}  // namespace raider
