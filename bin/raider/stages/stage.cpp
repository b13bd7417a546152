#include "stages/stage.h"

#include <csignal>

#include "common/os/error.h"
#include "common/os/paths.h"

namespace raider {

Stage::Stage(EventLoop& event_loop, const Command& command, const std::string& failure_reason,
             std::function<void(Json)> on_record, const std::string& name)
    : poller_(event_loop.poller()), process_(event_loop.poller(), command, [&] {
        const auto fail = [this, &event_loop, failure_reason,
                           name = name.empty() ? std::string(name_of(command.argv[0]))
                                               : name](std::string_view what) {
          if (!dismissed_) event_loop.fail(failure_reason, fmt::format("{} {}", name, what));
        };
        return Coprocess::Handlers{.on_record =
                                       [this, on_record = std::move(on_record)](Json record) {
                                         if (!garbled_ && !dismissed_) on_record(std::move(record));
                                       },
                                   .on_malformed =
                                       [this, fail](const std::string& problem) {
                                         fail("printed garbage, " + problem);
                                         garbled_ = true;
                                         process_.signal(SIGTERM);
                                       },
                                   .on_exit = [fail](ExitStatus status) { fail(status.text()); }};
      }()) {}

void Stage::await_exit() {
  constexpr double patience_seconds = 6;
  dismiss();
  poller_.wait_until([this] { return exited(); }, patience_seconds);
}

void Stage::abandon() {
  dismiss();
  process_.signal(SIGTERM);
}

void Stage::dismiss() {
  dismissed_ = true;
  process_.input().close();
}

}  // namespace raider
