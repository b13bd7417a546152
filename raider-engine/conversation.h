#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "common/json/json.h"
#include "message.h"

namespace raider {

struct Tool {
  Quoted name;
  Quoted description;
  /// JSON.
  std::string parameters;
};

/// What is said to a model, in no provider's terms.
class Conversation {
 public:
  /// Takes a record of the canonical stream; a type that is no part of a conversation is skipped.
  /// Throws an Error that names what is wrong with it.
  void add(const Json& record);
  /// A `tool.call` whose `arguments` are at hand as the model wrote them.
  void add_call(const Json& record, std::string arguments);
  /// Takes a shorter form of its own messages.
  void shorten_to(Messages messages);
  /// These two mend a conversation that a provider refuses. False if there was nothing to do.
  bool forget_reasoning();
  bool refuse_attachments();

  [[nodiscard]] const Quoted& system() const { return system_; }
  [[nodiscard]] const std::vector<Tool>& tools() const { return tools_; }
  [[nodiscard]] const Messages& messages() const { return messages_; }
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
  void identify(Call& call, const std::string& id);

  Quoted system_;
  std::vector<Tool> tools_;
  Messages messages_;
  Announced announced_;
  /// The last message is a model's turn that further records may add to.
  bool turn_is_open_ = false;
  std::unordered_set<std::string> ids_;
};

}  // namespace raider
