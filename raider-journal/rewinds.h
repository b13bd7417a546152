#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "entry.h"

namespace raider {

/// The stretches of a journal that `history.rewound` has taken out of the conversation. An entry
/// is known by its place: 0 for the first that can be read.
class Rewinds {
 public:
  /// Takes every entry, in order.
  void add(const Entry& entry, std::size_t place);

  [[nodiscard]] bool empty() const { return dropped_.empty(); }
  [[nodiscard]] bool has_dropped(std::size_t place) const;

 private:
  std::map<std::string, std::size_t> run_starts_;
  /// The last place of each stretch, by its first. None overlap.
  std::map<std::size_t, std::size_t> dropped_;
};

}  // namespace raider
