#pragma once

#include <functional>
#include <string_view>

#include "common/json/json.h"

namespace raider {

/// The Hall's own events. Each is a line on stderr, and goes to whoever subscribes.
class Bus {
 public:
  void emit(std::string_view type, Json fields = {});

  std::function<void(const Json&)> on_event;
  /// Called before each line on stderr.
  std::function<void()> before_logging;

 private:
  std::int64_t count_ = 0;
};

}  // namespace raider
