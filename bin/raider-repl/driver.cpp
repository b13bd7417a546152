#include "driver.h"

#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "common/raider/front_end.h"

namespace raider {
namespace {

/// Long enough for a hook that runs at the end of a session.
constexpr double seconds_to_finish = 10;
constexpr double seconds_to_die = 2;

}  // namespace

Driver::Driver(Poller& poller, const std::vector<std::string>& arguments, const Keys& keys)
    : poller_(poller) {
  Pipe errors = Pipe::create();
  RpcCommand command(arguments, keys);
  command.argv.insert(command.argv.begin() + 2, "-i");
  command.descriptors[STDERR_FILENO] = errors.write.get();
  stderr_ = std::move(errors.read);
  stderr_readable_ = poller.on_readable(stderr_.get(), [this] { read_stderr(); });
  process_.emplace(
      poller, command,
      Coprocess::Handlers{.on_record =
                              [this](Json event) {
                                has_spoken_ = true;
                                events_.push_back(std::move(event));
                              },
                          .on_malformed =
                              [this](const std::string& problem) {
                                events_.push_back(
                                    record("notice", {{"text", "skipped an event: " + problem}}));
                              },
                          .on_exit =
                              [this](ExitStatus status) {
                                while (stderr_readable_ && is_ready(stderr_.get(), POLLIN))
                                  read_stderr();
                                exit_status_ = status;
                              }});
}

Json Driver::take_event() {
  Json event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void Driver::stop() {
  const auto has_exited = [this] { return exit_status_.has_value(); };
  send(record("cancel"));
  process_->input().close();
  // One that is still starting reads no commands.
  if (has_spoken_ && poller_.wait_until(has_exited, seconds_to_finish)) return;
  process_->signal(SIGTERM);
  poller_.wait_until(has_exited, seconds_to_die);
}

void Driver::read_stderr() {
  if (!stderr_lines_.fill(stderr_.get())) stderr_readable_.reset();
  while (const auto line = stderr_lines_.next())
    events_.push_back(record("stderr", {{"text", *line}}));
}

}  // namespace raider
