#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/render/terminal.h"

namespace raider {

/// Something that only the person can decide: how it looks, and what a typed line means for it.
class Question {
 public:
  /// Takes a `permission.asked` or `question.asked` event.
  explicit Question(Json event);
  static Question about_trust(const std::vector<std::string>& untrusted);

  /// What is at stake and the choices, as rows.
  [[nodiscard]] std::string text(const Terminal& terminal) const;
  [[nodiscard]] std::string choices(const Terminal& terminal) const;
  /// Returns the words of the prompt at which the answer is typed.
  [[nodiscard]] std::string label() const;

  /// The `answer` command for a line; none if the line is no answer.
  [[nodiscard]] std::optional<Json> answer_for(std::string_view line) const;
  /// Returns the `answer` command for a no that the person did not type.
  [[nodiscard]] Json refusal(const std::string& reason) const;
  /// Whether this event shows that nobody waits for the answer any more.
  [[nodiscard]] bool is_settled_by(const Json& event) const;

 private:
  enum class Kind { permission, plan, open, trust };

  [[nodiscard]] std::string stakes(const Terminal& terminal) const;

  Json event_;
  Kind kind_ = Kind::permission;
};

}  // namespace raider
