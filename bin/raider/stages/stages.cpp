#include "stages/stages.h"

#include <unistd.h>

#include "common/os/descendants.h"

namespace raider {
namespace {

constexpr double exit_patience_seconds = 2;

OutputPlan plan_output(const Options& options, const Settings& settings) {
  OutputPlan plan{.has_front_end = options.rpc, .is_quiet = options.quiet};
  if (!options.no_session) plan.journal = {"tee", "-r", settings.root};
  if (options.session) plan.journal.push_back("--session=" + *options.session);
  if (options.continues) plan.journal.emplace_back("--continue");
  Json fields = options.session_fields;
  if (options.interactive) fields = Json::object({{"interactive", true}});
  if (!options.no_session && !options.resumes() && !fields.is_null())
    plan.journal.push_back("--created=" + fields.dump());
  plan.resumes = options.resumes();
  const bool traces = options.trace.value_or(!options.quiet && !options.is_machine_output() &&
                                             ::isatty(STDOUT_FILENO) != 0);
  // The encoder also keeps control codes from a terminal.
  if (options.events && (options.rpc || (!traces && ::isatty(STDOUT_FILENO) == 0))) return plan;
  const auto& format = options.format.chosen();
  plan.encoder = {format ? format->flag() : options.events ? "--events" : "--text"};
  if (traces) plan.encoder.emplace_back("--trace");
  if (!options.schema.empty()) plan.encoder.emplace_back("--answer-only");
  if (asks_on_terminal(options)) plan.encoder.emplace_back("--questions");
  if (options.deltas) plan.encoder.emplace_back("--deltas");
  if (options.quiet) plan.encoder.emplace_back("--quiet");
  if (options.no_color) plan.encoder.emplace_back("--no-color");
  return plan;
}

}  // namespace

bool asks_on_terminal(const Options& options) {
  // This fails unless stdin is our terminal, and we are no job in its background.
  return !options.rpc && !options.is_machine_output() && !options.ignores_stdin &&
         options.permission_channel.empty() && ::tcgetpgrp(STDIN_FILENO) == ::getpgrp() &&
         ::isatty(STDOUT_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0;
}

Stages::Stages(EventLoop& event_loop, const Options& options, const Settings& settings)
    : event_loop(event_loop),
      engine(event_loop, settings, options.fallback),
      output(event_loop, settings.keys, plan_output(options, settings)),
      mcp(event_loop),
      worktrees(settings.root),
      supervisor(event_loop, &mcp) {
  // The records of all agents pass through the first raider.
  if (!options.is_subagent && options.tool_runner.empty())
    supervisor.on_any = [this](const Json& record) { worktrees.note(record); };
}

Exit Stages::finish(Exit exit) {
  engine.dismiss();
  supervisor.dismiss();
  output.close();
  // A slow reader may take as long as it likes, unless we were told to hurry.
  Poller& poller = event_loop.poller();
  poller.wait_until([this] { return !output.may_await_reader() || event_loop.is_urgent(); });
  poller.wait_until([this] { return output.is_done() && engine.exited(); }, exit_patience_seconds);
  if (event_loop.failure().empty() || event_loop.signal() != 0) return exit;
  if (!output.has_shown(event_loop.failure())) warn(event_loop.failure());
  return Exit::failed;
}

Reaper::Reaper() { adopt_orphans(); }
Reaper::~Reaper() { end_descendants(); }

}  // namespace raider
