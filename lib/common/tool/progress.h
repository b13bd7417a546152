#pragma once

#include <string>
#include <string_view>

#include "common/os/poller.h"

namespace raider {

/// Shows the person the end of a growing output, by `tool.progress` records on stdout. There are
/// at most ten a second, and none for a call that ends within the first tenth.
class Progress {
 public:
  explicit Progress(Poller& poller) : poller_(poller) {}

  void append(std::string_view bytes);
  /// Call this before the result is printed. Later output is ignored.
  void stop();

 private:
  void send();

  Poller& poller_;
  std::string tail_;
  Poller::Watch due_;
  bool is_stopped_ = false;
};

}  // namespace raider
