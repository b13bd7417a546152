#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "run/hooks/reply.h"
#include "stages/supervisor.h"

namespace raider {

struct HookEvent {
  std::string name;
  /// What a matcher may call the event's subject; none if it has no subject.
  std::vector<std::string> subjects;
  /// The hook gets these on stdin, beside the fields that all events have.
  Json fields = Json::object();
  /// Set for the events of a tool call.
  ToolInvocation* invocation = nullptr;
  /// Shortens the timeout of the hooks that are waited for.
  std::optional<double> max_seconds;
};

/// Runs the hooks of an event side by side, and emits `hook.ran` and `hook.message`. They have a
/// supervisor of their own, so they end with us, and always on this machine.
class Hooks {
 public:
  struct Host {
    /// Gives the fields that a hook reads for every event. The hook runs in their `cwd`.
    std::function<Json()> common_input;
    /// Tells whether a call matches the permission rule of a hook's `if`.
    std::function<bool(const std::string& rule, ToolInvocation&)> matches;
    std::function<void(Json)> emit;
    /// Gets each variable that $CLAUDE_ENV_FILE sets, and tells whether tools may have it.
    std::function<bool(const std::string& name, const std::string& value)> admits_variable;
  };

  Hooks(EventLoop& event_loop, const Settings& settings, Host host);

  /// Takes the hooks from the settings again.
  void load();
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<Hook>& all() const { return hooks_; }
  [[nodiscard]] bool has(std::string_view event) const;
  /// Whether a hook has been at work since then, in epoch seconds.
  [[nodiscard]] bool has_run_since(double time) const;

  HookReply fire(const HookEvent& event);
  /// Fires an event whose hooks nobody waits for after `seconds`, if the result lives that long.
  [[nodiscard]] Poller::Watch fire_after(double seconds, const HookEvent& event);
  /// Reads what SessionStart hooks have written to $CLAUDE_ENV_FILE since the last call.
  void read_env_files();
  /// The settings' variables for tools and hooks with those changes; null removes a variable.
  [[nodiscard]] Json environment() const;
  /// Calls `step` to fire hooks for a run that was stopped. The result is false if no more hooks
  /// are wanted: the run was stopped again, or must end at once.
  bool after_stop(const std::function<void()>& step);
  /// The context of the async hooks that have ended since the last call.
  std::vector<std::string> take_async_context() { return std::exchange(async_context_, {}); }

 private:
  struct Started {
    Hook hook;
    /// Holds what is known so far of the hook's `hook.ran`.
    Json event;
    double time = 0;
    HookExit exit;
    /// How long it took, once it has exited.
    std::optional<double> seconds;
  };

  [[nodiscard]] std::vector<Hook> matching(const HookEvent& event);
  [[nodiscard]] Json input_for(const HookEvent& event) const;
  std::vector<std::string> start_all(const std::vector<Hook>& hooks, const HookEvent& event,
                                     const Json& input);
  std::string start(const Hook& hook, Json order, const std::string& cwd, const Json& event);
  HookReply await(const std::vector<std::string>& awaited);
  void on_exit(const Json& record);
  HookReply conclude(const std::string& id, const ToolResult& result);

  EventLoop& event_loop_;
  const Settings& settings_;
  Host host_;
  std::vector<Hook> hooks_;
  std::vector<std::string> warnings_;
  Tool runner_;
  std::map<std::string, Started> started_;
  std::vector<std::string> async_context_;
  std::string unread_env_script_;
  Json variables_ = Json::object();
  std::int64_t count_ = 0;
  double last_end_ = 0;
  Supervisor supervisor_;
};

}  // namespace raider
