#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// Finds paths by any part, as a person types it, in any letter case.
class PathRanking {
 public:
  /// Takes relative paths of files, sorted. Their folders are found too, and end in a slash.
  explicit PathRanking(const std::vector<std::string>& files = {});

  /// The best come first: names that start with `query`, names that hold it, paths that hold it,
  /// and paths that hold its letters in order. Among equals, visible and shallow ones win.
  [[nodiscard]] std::vector<std::string> best(std::string_view query, std::size_t count) const;

 private:
  struct Path {
    std::string text;
    std::string lower;
  };

  std::vector<Path> paths_;
};

}  // namespace raider
