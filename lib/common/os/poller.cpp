#include "common/os/poller.h"

#include <poll.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <utility>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/fd.h"

namespace raider {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

int milliseconds_until(double deadline) {
  if (deadline == never) return -1;
  const double left = std::ceil((deadline - steady_seconds()) * 1000);
  return static_cast<int>(std::clamp(left, 0.0, double{INT_MAX}));
}

}  // namespace

struct Poller::Entry {
  Callback callback;
  int fd = -1;
  short events = 0;
  double deadline = never;
};

Poller::Watch Poller::on_readable(int fd, Callback callback) {
  return add({.callback = std::move(callback), .fd = fd, .events = POLLIN});
}

Poller::Watch Poller::on_writable(int fd, Callback callback) {
  return add({.callback = std::move(callback), .fd = fd, .events = POLLOUT});
}

Poller::Watch Poller::on_hangup(int fd, Callback callback) {
  return add({.callback = std::move(callback), .fd = fd});
}

Poller::Watch Poller::after(double seconds, Callback callback) {
  return add({.callback = std::move(callback), .deadline = steady_seconds() + seconds});
}

Poller::Watch Poller::add(Entry entry) {
  auto watch = std::make_shared<Entry>(std::move(entry));
  entries_.emplace_back(watch);
  return watch;
}

void Poller::wait_once() {
  std::erase_if(entries_, [](const auto& entry) { return entry.expired(); });
  const auto entries = entries_;
  std::vector<pollfd> fds;
  std::vector<std::size_t> places;  // in `fds`, from 1
  fds.reserve(entries.size());
  places.reserve(entries.size());
  double deadline = never;
  for (const auto& weak : entries) {
    const Watch entry = weak.lock();
    // Timers stay out: poll(2) refuses more entries than a process may have descriptors.
    if (entry->fd >= 0) fds.push_back({.fd = entry->fd, .events = entry->events, .revents = 0});
    places.push_back(entry->fd >= 0 ? fds.size() : 0);
    deadline = std::min(deadline, entry->deadline);
  }
  if (::poll(fds.data(), fds.size(), milliseconds_until(deadline)) < 0 && errno != EINTR)
    throw SysError("cannot wait for input");

  const double now = deadline == never ? 0 : steady_seconds();
  bool is_first = true;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Watch entry = entries[i].lock();
    const bool was_ready = places[i] != 0 && fds[places[i] - 1].revents != 0;
    if (!entry || (!was_ready && entry->deadline > now)) continue;
    // An earlier callback may have emptied the pipe, and a read would then block.
    if (!std::exchange(is_first, false) && was_ready && !is_ready(entry->fd, entry->events))
      continue;
    if (entry->events == 0) entry->fd = -1;
    entry->deadline = never;
    entry->callback();
  }
}

void Poller::wait_until(const std::function<bool()>& done) {
  while (!done()) wait_once();
}

bool Poller::wait_until(const std::function<bool()>& done, double seconds) {
  bool late = false;
  const Watch timer = after(seconds, [&] { late = true; });
  wait_until([&] { return late || done(); });
  return done();
}

}  // namespace raider
