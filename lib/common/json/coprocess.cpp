#include "common/json/coprocess.h"

#include <csignal>

namespace raider {
namespace {

/// How long a program may live on with its stdout closed, after which nobody could hear from it.
constexpr double linger_seconds = 5;

Child spawn_between(Command command, const Pipe& in, const Pipe& out) {
  command.descriptors.insert({{0, in.read.get()}, {1, out.write.get()}});
  return Child::spawn(command);
}

}  // namespace

Coprocess::Coprocess(Poller& poller, const Command& command, Handlers handlers, Pipe in, Pipe out)
    : child_(spawn_between(command, in, out)),
      input_(poller, std::move(in.write)),
      output_(poller, std::move(out.read),
              {.on_record = std::move(handlers.on_record),
               .on_malformed = std::move(handlers.on_malformed),
               .on_end =
                   [this, &poller] {
                     lingering_ = poller.after(linger_seconds, [this] { signal(SIGKILL); });
                   }}),
      exit_(poller.on_readable(child_.exit_fd(), [this, on_exit = std::move(handlers.on_exit)] {
        exit_.reset();
        output_.drain();
        exited_ = true;
        const ExitStatus status = child_.wait();
        if (on_exit) on_exit(status);
      })) {}

}  // namespace raider
