#include "standby.h"

#include "common/os/error.h"

namespace raider {
namespace {

Command ahead_of(const ToolInvocation& launch) {
  Command command = launch.command;
  command.argv.emplace_back("--standby");
  command.directory = "/";
  command.environment["RAIDER_CONTEXT"] = std::nullopt;
  return command;
}

}  // namespace

pid_t Standby::prepare(const ToolInvocation& launch) {
  dismiss();
  command_ = ahead_of(launch);
  try {
    return waiting_.emplace(PipedChild::start(command_)).child.pid();
  } catch (const Error&) {
    return 0;
  }
}

std::optional<PipedChild> Standby::take(const ToolInvocation& launch) {
  if (!waiting_ || !launch.may_start_ahead) return std::nullopt;
  const Command wanted = ahead_of(launch);
  if (wanted.argv != command_.argv || wanted.environment != command_.environment)
    return std::nullopt;
  return std::exchange(waiting_, std::nullopt);
}

}  // namespace raider
