#pragma once

#include <functional>
#include <set>
#include <string>

#include "common/json/json.h"

namespace raider {

/// Turns a session's events into the updates of ACP. It knows a tool by its description alone.
class AcpUpdates {
 public:
  /// `client` holds the client's capabilities, which some kinds of update need.
  AcpUpdates(std::string root, Json client, std::function<void(const Json&)> send)
      : root_(std::move(root)), client_(std::move(client)), send_(std::move(send)) {}

  void take(const Json& event);
  /// Forgets the cost, which the replay that follows adds up again.
  void start_over() { earlier_cost_ = present_cost_ = 0; }
  /// Takes a record of the journal, where the user's side is news to the client too. Without
  /// `is_shown` it only counts the runs and their cost.
  void replay(const Json& event, bool is_shown);

  void say(std::string_view text, std::string_view kind = "agent_message_chunk");
  void offer_commands(const Json& commands);
  /// The `toolCall` of the request that a `permission.asked` or `question.asked` leads to.
  [[nodiscard]] Json call_in_question(const Json& question) const;

  void send(std::string_view kind, Json update);

 private:
  void take_usage(const Json& finished);
  void take_news(const Json& event);
  void take_text(const Json& event);
  void take_call(const Json& event);
  void take_plan(const Json& todos);
  [[nodiscard]] Json reference_to(const Json& event) const;
  [[nodiscard]] Json describe(const std::string& name, const Json& arguments) const;

  std::string root_;
  Json client_;
  std::function<void(const Json&)> send_;
  bool is_muted_ = false;
  /// The cost of the session's earlier processes, and that of the present one so far.
  double earlier_cost_ = 0;
  double present_cost_ = 0;
  int compactions_ = 0;
  /// The tools' descriptions by name.
  Json tools_;
  /// Each run numbers its calls anew.
  int runs_ = 0;
  bool has_streamed_ = false;
  /// The first path of each open call, and those calls that show a preview.
  Json paths_;
  std::set<std::string> previewed_;
};

}  // namespace raider
