#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

class Conversation;

/// The tools and the system prompt that the model gets.
class PromptAndTools {
 public:
  /// Selects the tools; the engine hears nothing yet.
  explicit PromptAndTools(Conversation& conversation);

  /// Brings the engine up to date, if anything has changed.
  void refresh();
  /// After the context or the tools were read again.
  void renew();

 private:
  void select_tools();
  [[nodiscard]] std::string system_prompt() const;

  Conversation& c_;
  /// What the engine has.
  std::string prompt_;
  Json tools_;
  /// What those two were made from; empty if they have to be made anew.
  std::string key_;
};

}  // namespace raider
