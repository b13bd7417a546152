#pragma once

#include <termios.h>

namespace raider {

/// While this lives, the terminal hands over each key unechoed, and brackets what is pasted.
/// Ctrl-C becomes a key too, so that it keeps its place among the others.
class RawMode {
 public:
  RawMode();
  RawMode(const RawMode&) = delete;
  RawMode& operator=(const RawMode&) = delete;
  ~RawMode();

 private:
  termios found_{};
};

}  // namespace raider
