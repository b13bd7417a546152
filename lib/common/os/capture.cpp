#include "common/os/capture.h"

#include <poll.h>

#include <csignal>

#include "common/os/late_output.h"
#include "common/os/poller.h"
#include "common/os/signals.h"

namespace raider {

std::string Captured::problem() const {
  if (timed_out) return "took too long";
  if (overflowed) return "printed too much";
  return status.text() + (trim(err).empty() ? "" : ": " + one_line(err, 300));
}

Captured capture(Command command, std::string_view input, const CaptureLimits& limits) {
  const Fd in = Fd::in_memory(input);
  Pipe out = Pipe::create();
  Pipe err = Pipe::create();
  command.descriptors.insert({{0, in.get()}, {1, out.write.get()}, {2, err.write.get()}});
  Child child = Child::spawn(command);
  out.write.close();
  err.write.close();

  Captured result;
  Poller poller;
  const auto collect = [&](const Fd& fd, std::string& text, Poller::Watch& watch) {
    if (!append_some(fd.get(), text)) watch.reset();
    result.overflowed = result.overflowed || text.size() > limits.bytes;
  };
  Poller::Watch out_open;
  Poller::Watch err_open;
  out_open = poller.on_readable(out.read.get(), [&] { collect(out.read, result.out, out_open); });
  err_open = poller.on_readable(err.read.get(), [&] { collect(err.read, result.err, err_open); });
  bool exited = false;
  bool is_late = false;
  std::optional<LateOutput> late_output;
  Poller::Watch ending;
  ending = poller.on_readable(child.exit_fd(), [&] {
    exited = true;
    late_output.emplace(poller, std::vector{out.read.get(), err.read.get()},
                        [&] { is_late = true; });
    ending.reset();
  });
  bool must_yield = false;
  const Fd signals = limits.yields_to_signal ? signal_descriptor({SIGINT, SIGTERM, SIGHUP}) : Fd();
  const Poller::Watch signalled =
      signals ? poller.on_readable(signals.get(), [&] { must_yield = true; }) : nullptr;
  const auto has_ended = [&](const Fd& fd, const Poller::Watch& open) {
    return !open || (is_late && !is_ready(fd.get(), POLLIN));
  };
  const auto is_over = [&] {
    return result.overflowed || must_yield ||
           (exited && has_ended(out.read, out_open) && has_ended(err.read, err_open));
  };
  result.timed_out = !poller.wait_until(is_over, limits.seconds) && !exited;
  if (!exited) child.signal(SIGKILL);
  result.status = child.wait();
  return result;
}

}  // namespace raider
