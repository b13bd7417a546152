#pragma once

#include <string>
#include <string_view>

#include "screen.h"

namespace raider {

/// Tells a person who looks elsewhere how things stand, by the window's title and the bell.
/// The title that the window had comes back at the end.
class Attention {
 public:
  explicit Attention(Screen& screen) : screen_(screen) {}
  Attention(const Attention&) = delete;
  Attention& operator=(const Attention&) = delete;
  ~Attention();

  /// Sets the title to "raider: STATE - PROJECT", or without a state to "raider - PROJECT".
  void show(std::string_view state, std::string_view root);
  /// Sets the title and rings the bell.
  void call(std::string_view state, std::string_view root);

 private:
  Screen& screen_;
  bool has_set_title_ = false;
};

}  // namespace raider
