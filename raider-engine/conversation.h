#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "common/json.h"
#include "quoted.h"

namespace raider {

struct Tool {
  Quoted name;
  Quoted description;
  /// JSON.
  std::string parameters;
};

/// A call holds its result, so the two cannot be parted or go out of order.
struct Call {
  /// Ours, such as "c1".
  std::string label;
  /// The provider's; unique in the conversation.
  Quoted id;
  Quoted name;
  /// A JSON object, and the same as a string, which is how some dialects want it.
  std::string arguments;
  Quoted quoted_arguments;
  /// Why the model's own arguments were unusable; else empty.
  std::string invalid;
  /// Until a result comes, this says that there is none.
  Quoted result;
  bool failed = true;
  bool answered = false;
};

/// What a model needs back with its turn. Only the dialect knows what the JSON means.
struct Reasoning {
  std::string engine;
  std::string model;
  std::string json;
};

enum class Role { user, assistant };

struct Message {
  Role role = Role::user;
  Quoted text;
  std::vector<Call> calls;
  Reasoning reasoning;

  [[nodiscard]] bool empty() const { return text.empty() && calls.empty(); }
  /// Empty for any model but the one that wrote it.
  [[nodiscard]] std::string_view reasoning_for(std::string_view engine,
                                               std::string_view model) const;
};

/// What is said to a model, in no provider's terms.
class Conversation {
 public:
  /// Takes a record of the canonical stream; a type that is no part of a conversation is skipped.
  /// Throws an Error that names what is wrong with it.
  void add(const Json& record);
  /// A `tool.call` whose `arguments` are at hand as the model wrote them.
  void add_call(const Json& record, std::string arguments);

  [[nodiscard]] const Quoted& system() const { return system_; }
  [[nodiscard]] const std::vector<Tool>& tools() const { return tools_; }
  [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }
  /// Whether the last word is a user's or a tool's.
  [[nodiscard]] bool awaits_model() const;

 private:
  /// The latest `model.turn`, whose calls may arrive between results and messages.
  struct Announced {
    std::size_t message = 0;
    std::vector<Json> calls;
  };

  void set_tools(const Json& tools);
  void add_message(const Json& record);
  void add_turn(const Json& record);
  void add_result(const Json& record);
  void replace_history(const Json& records);
  std::string unique_id(std::string id);

  Quoted system_;
  std::vector<Tool> tools_;
  std::vector<Message> messages_;
  Announced announced_;
  /// The last message is a model's turn that further records may add to.
  bool turn_is_open_ = false;
  std::unordered_set<std::string> ids_;
};

}  // namespace raider
