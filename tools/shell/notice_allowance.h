#pragma once

#include <vector>

namespace raider {

/// How often a monitor may notify the model, which pays for each time with a request.
class NoticeAllowance {
 public:
  /// Counts one at that time, in seconds. False if it is one too many.
  bool take(double now) {
    times_.push_back(now);
    const std::size_t count = times_.size();
    return count <= max_in_all &&
           (count <= max_in_burst || now - times_[count - 1 - max_in_burst] >= burst_seconds);
  }

 private:
  static constexpr std::size_t max_in_all = 500;
  static constexpr std::size_t max_in_burst = 20;
  static constexpr double burst_seconds = 10;

  std::vector<double> times_;
};

}  // namespace raider
