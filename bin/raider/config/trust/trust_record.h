#pragma once

#include <set>
#include <string>

namespace raider {

/// What the user has granted one project: a file in ~/.raider/trust/, named after the real root.
class TrustRecord {
 public:
  TrustRecord(std::string home, std::string root)
      : home_(std::move(home)), root_(std::move(root)) {}

  /// The digests of the claims. A file that is missing or unreadable grants nothing.
  [[nodiscard]] std::set<std::string> read() const;
  void write(const std::set<std::string>& digests) const;
  void add(std::set<std::string> digests) const;
  /// Whether there was one.
  [[nodiscard]] bool remove() const;

 private:
  [[nodiscard]] std::string path() const;

  std::string home_;
  std::string root_;
};

}  // namespace raider
