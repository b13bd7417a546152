#pragma once

#include <functional>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "layout.h"

namespace raider {

/// The events of a Hall whose type has a prefix. A SysError says that it cannot be reached.
class Subscription {
 public:
  Subscription(const Layout& layout, const std::string& prefix);

  /// The reply, which has no `type`, comes in its place among the events.
  void ask(const Json& payload);
  /// Hands over what comes within the time (-1: no limit); false once the Hall has hung up.
  /// A refusal is an Error.
  bool read(int timeout_ms, const std::function<void(const Json&)>& handle);

 private:
  Fd socket_;
  LineBuffer lines_;
};

/// Calls `show` many times a second while the run waits or works, and once after its end.
void follow_run(const Layout& layout, const std::string& id, const std::function<void()>& show);

}  // namespace raider
