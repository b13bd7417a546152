#pragma once

#include <string>
#include <vector>

#include "config/trust/trust_gate.h"

namespace raider {

/// What the user has granted one project: a file in ~/.raider/trust/, named after the real root.
class TrustRecord {
 public:
  TrustRecord(std::string home, std::string root)
      : home_(std::move(home)), root_(std::move(root)) {}

  /// A file that is missing or unreadable grants nothing.
  [[nodiscard]] Grants read() const;
  /// Grants all that the project claims now and, with `keeps_others`, leaves the other grants.
  void grant(const std::vector<Claim>& claims, bool keeps_others) const;
  /// Grants one more claim, and changes nothing else.
  void add(const Claim& claim) const;
  /// Returns whether there was a record.
  [[nodiscard]] bool remove() const;

 private:
  [[nodiscard]] std::string path() const;
  void write(const Grants& grants) const;

  std::string home_;
  std::string root_;
};

}  // namespace raider
