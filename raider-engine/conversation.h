#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "common/json/json.h"
#include "message.h"

namespace raider {

struct Tool {
  Quoted name;
  Quoted description;
  /// Holds the tool's schema as JSON text.
  std::string parameters;
  /// Maps each renamed parameter to its own name, as in FittedSchema.
  std::map<std::string, std::string> own_names;
};

/// What is said to a model, in no provider's terms.
class Conversation {
 public:
  /// Takes a record of the canonical stream; a type that is no part of a conversation is skipped.
  /// Throws an Error that names what is wrong with it.
  void add(const Json& record);
  /// Takes a shorter form of its own messages.
  void shorten_to(Messages messages);
  /// Returns false if there was none to forget.
  bool forget_reasoning();
  /// Returns the attachments, which are valid until the next record.
  std::vector<Attachment*> attachments();

  [[nodiscard]] const Quoted& system() const { return system_; }
  [[nodiscard]] const std::vector<Tool>& tools() const { return tools_; }
  [[nodiscard]] const Messages& messages() const { return messages_; }
  /// The text that goes with every summary.
  [[nodiscard]] const std::string& pinned() const { return pinned_; }
  /// The start of an answer that the token limit has cut so far.
  [[nodiscard]] const std::string& unfinished_text() const { return unfinished_text_; }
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
  void add_unfinished(const Json& record);
  void add_call(const Json& record);
  Quoted last_part_of(const Json& content);
  void add_result(const Json& record);
  void replace_history(const Json& records);
  void identify(Call& call, const std::string& id);

  Quoted system_;
  std::vector<Tool> tools_;
  Messages messages_;
  Announced announced_;
  /// The last message is a model's turn that further records may add to.
  bool turn_is_open_ = false;
  std::string unfinished_text_;
  std::string pinned_;
  std::unordered_set<std::string> ids_;
};

}  // namespace raider
