#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/tool_invocation.h"
#include "stages/mcp.h"
#include "stages/runner.h"
#include "stages/stage.h"
#include "stages/tool_state.h"

namespace raider {

/// Our end of raider-supervise, which starts when it is first needed. Calls of MCP tools take
/// the same way in here, and go on to `mcp`.
class Supervisor {
 public:
  explicit Supervisor(EventLoop& event_loop, Mcp* mcp = nullptr);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  /// Gives it time to end the tools and to remove their state.
  ~Supervisor();

  /// Gets what tools print besides results and requests.
  std::function<void(const Json&)> on_event;
  /// Hears of each record, also of those for subagents.
  std::function<void(const Json&)> on_any;
  /// Sees each record first, and returns true for one that belongs to a subagent.
  std::function<bool(const Json&)> claim;
  /// Set in a subagent, whose tools run under its caller's supervisor.
  std::function<void(const Json&)> uplink;

  /// From here on the tools run behind --tool-runner, if that is given.
  void connect(const Options& options, const Settings& settings);
  [[nodiscard]] const std::optional<Runner>& runner() const { return runner_; }

  void start(const ToolInvocation& invocation);
  [[nodiscard]] bool has_result(const std::string& call) const { return results_.contains(call); }
  /// Returns the process id of our own raider-supervise, which it starts if need be.
  pid_t local_pid();
  /// Whether a command or a user's tool is running, or anything that one has left behind.
  [[nodiscard]] bool has_processes() const;
  /// Tells whether a process has outlived the shell that started it.
  [[nodiscard]] bool has_leftovers() const;
  ToolResult take_result(const std::string& call);
  /// The `request.*` records of running calls, each of which waits for an `answer`.
  std::deque<Json>& requests() { return requests_; }
  void answer(const std::string& call, Json answer);
  /// Ends the running calls, or one, and waits for the results.
  void cancel();
  void cancel(const std::set<std::string>& calls);

  /// What the call would change, if its tool can tell.
  std::string preview(const ToolInvocation& invocation);
  /// Real paths on the machine where the tools run. Throws an Error if one cannot be resolved.
  std::vector<std::string> resolve(const std::string& root, const std::vector<std::string>& paths);
  /// The files that shell patterns stand for there.
  Json expand(const std::string& root, const std::vector<std::string>& patterns);
  /// Empties the state that tools keep for a "run" or a "conversation".
  void reset(std::string_view scope);

  /// The wire itself, for the records of subagents.
  void send(const Json& record);
  void receive(const Json& record);

  void dismiss();

 private:
  void await_resolved(Json request);
  void send_call(const ToolInvocation& invocation, bool as_preview);

  ToolState state_;
  EventLoop& event_loop_;
  Mcp* mcp_;
  std::optional<Stage> stage_;
  std::optional<Runner> runner_;
  std::set<std::string> running_;
  std::set<std::string> at_mcp_;
  std::set<std::string> waiting_;
  std::map<std::string, ToolResult> results_;
  std::deque<Json> requests_;
  /// The tool that was last started ahead of its call.
  pid_t standby_ = 0;
  std::int64_t resolutions_ = 0;
  Json resolved_;
};

}  // namespace raider
