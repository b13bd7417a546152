#include "common/capture.h"

#include <poll.h>

#include <array>
#include <csignal>

#include "common/poller.h"
#include "common/signals.h"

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

  // We keep the write ends open: the exit ends the call, though a grandchild may hold the pipes.
  Captured result;
  const auto collect = [&](const Fd& fd, std::string& text) {
    std::array<char, 64 * KiB> buffer;
    text.append(buffer.data(), read_some(fd.get(), buffer));
    result.overflowed = result.overflowed || text.size() > limits.bytes;
  };
  Poller poller;
  bool exited = false;
  const std::array watches{
      poller.on_readable(out.read.get(), [&] { collect(out.read, result.out); }),
      poller.on_readable(err.read.get(), [&] { collect(err.read, result.err); }),
      poller.on_readable(child.exit_fd(), [&] { exited = true; })};
  bool must_yield = false;
  const Fd signals = limits.yields_to_signal ? signal_descriptor({SIGINT, SIGTERM, SIGHUP}) : Fd();
  const Poller::Watch signalled =
      signals ? poller.on_readable(signals.get(), [&] { must_yield = true; }) : nullptr;
  const auto is_over = [&] {
    return result.overflowed || must_yield ||
           (exited && !is_ready(out.read.get(), POLLIN) && !is_ready(err.read.get(), POLLIN));
  };
  result.timed_out = !poller.wait_until(is_over, limits.seconds);
  if (!exited) child.signal(SIGKILL);
  result.status = child.wait();
  return result;
}

}  // namespace raider
