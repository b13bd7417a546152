#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace raider {

/// The event loop of a single-threaded program. Callbacks run only inside `wait_once`; they may
/// add and drop watches, their own too.
class Poller {
  struct Entry;

 public:
  using Callback = std::function<void()>;
  /// The callback stays registered for as long as this lives; `reset()` drops it.
  using Watch = std::shared_ptr<Entry>;

  /// Calls back when `fd` can be read, which includes the end of input.
  [[nodiscard]] Watch on_readable(int fd, Callback callback);
  [[nodiscard]] Watch on_writable(int fd, Callback callback);
  /// Calls back once, when the reader of a pipe that we write has gone.
  [[nodiscard]] Watch on_hangup(int fd, Callback callback);
  /// Calls back once, when the time has passed.
  [[nodiscard]] Watch after(double seconds, Callback callback);

  /// Sleeps until something happens and runs its callbacks, older watches first.
  void wait_once();
  void wait_until(const std::function<bool()>& done);
  /// Gives up after `seconds`; returns whether `done` holds.
  bool wait_until(const std::function<bool()>& done, double seconds);

 private:
  Watch add(Entry entry);

  std::vector<std::weak_ptr<Entry>> entries_;
};

}  // namespace raider
