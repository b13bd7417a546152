#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "core/tool.h"
#include "stages/stage.h"

namespace raider {

/// Makes the command `servers`, which tells raider-mcp of all configured servers.
Json servers_command(const Settings& settings);

/// Our end of raider-mcp, which starts when a server is first needed.
class Mcp {
 public:
  explicit Mcp(EventLoop& event_loop) : event_loop_(event_loop) {}
  Mcp(const Mcp&) = delete;
  Mcp& operator=(const Mcp&) = delete;
  ~Mcp();

  std::function<void(const Json&)> on_event;
  /// Gets the records that belong to a tool call: its questions, its progress and its result.
  std::function<void(const Json&)> on_result;

  /// Takes effect at the next `list`. With `can_ask`, servers may put questions to the person.
  void configure(const Settings& settings, bool can_ask);
  /// Whether the tools may differ from those of the last `list`.
  [[nodiscard]] bool is_stale() const { return is_stale_; }
  /// {tools, prompts, servers}, once no server is starting.
  const Json& list();
  /// Returns what the last `list` gave, or null before the first.
  [[nodiscard]] const Json& listed() const { return listed_; }
  [[nodiscard]] std::vector<Tool> tools() const;

  /// {content, images}. Throws an Error if the prompt or its arguments are wrong.
  Json render_prompt(const std::string& name, const std::string& arguments);
  /// All servers if `name` is empty.
  void reconnect(const std::string& name);
  void send(const Json& record);
  void dismiss();

 private:
  Json exchange(Json request);
  void on_record(const Json& record);

  EventLoop& event_loop_;
  std::optional<Stage> stage_;
  /// The `servers` record, until it is sent.
  Json wanted_;
  bool is_stale_ = false;
  std::int64_t requests_ = 0;
  Json reply_;
  Json listed_;
};

}  // namespace raider
