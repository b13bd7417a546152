#include "client.h"

#include <unistd.h>

#include <csignal>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/tool/parent.h"

namespace raider {
namespace {

/// Longer than a link needs to get from closing stdin to KILL.
constexpr double patient_seconds = 5;
constexpr double hurried_seconds = 0.5;

}  // namespace

McpClient::McpClient()
    : out_(poller_, Fd::duplicate(STDOUT_FILENO)),
      host_(poller_),
      signals_(poller_, {SIGCHLD, SIGINT, SIGTERM, SIGHUP},
               [this](int signal) { on_signal(signal); }),
      roster_(host_, [this](const Json& event) { out_.send(event); }),
      errands_(roster_, [this](const Json& answer) { out_.send(answer); }),
      in_(poller_, Fd::duplicate(STDIN_FILENO),
          {.on_record = [this](const Json& command) { obey(command); },
           .on_malformed = [](const std::string& problem) { throw Error("{}", problem); }}),
      reader_gone_(poller_.on_hangup(STDOUT_FILENO, [this] { is_hurried_ = true; })) {
  become_parent();
}

McpClient::~McpClient() { end_descendants(hurried_seconds); }

int McpClient::run(bool waits) {
  poller_.wait_until([&] {
    if (in_.ended()) errands_.dismiss_forms();
    errands_.advance();
    roster_.sweep();
    is_hurried_ |= out_.error() != 0;
    return is_hurried_ || (in_.ended() && (!waits || errands_.empty()));
  });
  end_servers();
  poller_.wait_until([&] { return out_.backlog() == 0 || is_hurried_; });
  return ending_signal_;
}

void McpClient::obey(const Json& command) {
  if (is_hurried_) return;
  const std::string type = command["type"].text();
  if (type == "servers") roster_.configure(command);
  if (type == "tool.answer") errands_.take_answer(command);
  if (type == "cancel") errands_.cancel(command["call"].text());
  if (is_among(type, {"list", "tool.call", "prompt"})) errands_.add(command);
  try {
    if (type == "reconnect") roster_.reconnect(command["name"].text());
  } catch (const Error& error) {
    out_.send(record("notice", {{"text", error.what()}}));
  }
}

void McpClient::on_signal(int signal) {
  if (signal != SIGCHLD) {
    ending_signal_ = signal;
    is_hurried_ = true;
    return;
  }
  reap_children([this](pid_t pid) {
    const auto reaper = host_.reapers.extract(pid);
    if (reaper) reaper.mapped()();
    return !reaper.empty();
  });
}

void McpClient::end_servers() {
  const bool was_idle = errands_.empty();
  errands_.cancel("");
  roster_.stop(was_idle && !is_hurried_);
  if (poller_.wait_until([&] { return roster_.sweep() || is_hurried_; }, patient_seconds))
    roster_.stop(false);
  poller_.wait_until([&] { return roster_.sweep(); }, hurried_seconds);
}

}  // namespace raider
