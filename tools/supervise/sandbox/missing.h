// A mount can guard only what exists. These two guard the settings that do not exist yet.
#pragma once

#include <map>
#include <set>
#include <string>

#include "sandbox/lease.h"

namespace raider {

/// Renames the file or folder to NAME.refused, and returns a line about that for the model.
std::string set_aside(const std::string& path);

/// Empty folders that stand where a mount must go. The last raider that needs one removes it,
/// unless somebody outside has put something into it.
class Placeholders {
 public:
  Placeholders() = default;
  Placeholders(const Placeholders&) = delete;
  Placeholders& operator=(const Placeholders&) = delete;
  ~Placeholders() { remove(); }

  void make_if_missing(const std::string& folder);
  void remove();
  [[nodiscard]] std::set<std::string> empty_ones() const;

 private:
  std::map<std::string, Lease> folders_;
};

/// Takes back what a command puts at some paths. An empty file cannot hold their place, since git
/// and raider would read it.
class Watchlist {
 public:
  /// Nothing must appear there or, if it is a symlink now, take its place.
  void watch(const std::string& path);

  /// Sets each intruder aside, and returns a line about each for the model.
  [[nodiscard]] std::string enforce() const;

 private:
  /// Maps each path to the target of its symlink, or to nothing.
  std::map<std::string, std::string> links_;
};

}  // namespace raider
