#pragma once

#include <functional>
#include <set>
#include <string>

#include "common/json/json.h"

namespace raider {

/// Turns a session's events into the updates of ACP. It knows a tool by its description alone.
class AcpUpdates {
 public:
  AcpUpdates(std::string root, std::function<void(const Json&)> send)
      : root_(std::move(root)), send_(std::move(send)) {}

  void take(const Json& event);
  /// For a record of the journal, where the user's side is news to the client too.
  void replay(const Json& event);

  void say(std::string_view text, std::string_view kind = "agent_message_chunk");
  void offer_commands(const Json& commands);
  /// The `toolCall` of the request that a `permission.asked` or `question.asked` leads to.
  [[nodiscard]] Json call_in_question(const Json& question) const;

 private:
  void send(std::string_view kind, Json update);
  void take_text(const Json& event);
  void take_call(const Json& event);
  void take_plan(const Json& todos);
  [[nodiscard]] Json reference_to(const Json& event) const;
  [[nodiscard]] Json describe(const std::string& name, const Json& arguments) const;

  std::string root_;
  std::function<void(const Json&)> send_;
  /// By name.
  Json tools_;
  /// Each run numbers its calls anew.
  int runs_ = 0;
  bool has_streamed_ = false;
  /// The first path of each open call, and those calls that show a preview.
  Json paths_;
  std::set<std::string> previewed_;
};

}  // namespace raider
