#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace raider {

/// Looks for one path that matches a glob, with a bounded effort, since it runs at every start.
///
/// Wildcards skip dot names. A symlink counts only if it stays in the root, and `**` enters none.
class FileSearch {
 public:
  using Test = std::function<bool(const std::string& path)>;

  static constexpr int max_depth = 8;
  static constexpr std::size_t max_entries = 5000;

  /// `root` is a real path.
  explicit FileSearch(std::string root) : root_(std::move(root)) {}

  /// The first match that passes `test`, relative to the root.
  std::optional<std::string> first(std::string_view glob, Test test);
  /// Whether something was left unseen.
  [[nodiscard]] bool hit_limit() const { return hit_limit_; }

 private:
  struct Entry {
    std::string name;
    /// A directory itself, not a link to one.
    bool is_directory;
  };

  std::optional<std::string> from(const std::string& path, std::size_t segment);
  std::optional<std::string> among(const std::string& path, const std::vector<Entry>& entries,
                                   std::size_t segment);
  std::optional<std::string> below(const std::string& path, std::size_t segment, int depth);
  std::vector<Entry> entries_of(const std::string& path);

  std::string root_;
  std::vector<std::string> segments_;
  Test test_;
  std::size_t entries_ = 0;
  bool hit_limit_ = false;
};

}  // namespace raider
