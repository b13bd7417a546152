#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/skills/skill.h"

namespace raider {

/// Fills in `$ARGUMENTS`, `$0`, `$name` and `${CLAUDE_SKILL_DIR}` in one pass, so that what goes
/// in is never read for placeholders itself.
class Placeholders {
 public:
  Placeholders(const Skill& skill, std::string arguments, const SkillHost& host);

  std::string in_text(std::string_view text) { return fill(text, false); }
  /// Values are quoted. Throws an Error where they cannot be.
  std::string in_shell_line(std::string_view text) { return fill(text, true); }

  /// Whether any text so far had a place for an argument.
  [[nodiscard]] bool took_arguments() const { return took_arguments_; }

 private:
  struct Value {
    /// This is the length of the placeholder itself.
    std::size_t length;
    std::string text;
    /// Only a placeholder for arguments has words.
    std::optional<std::vector<std::string>> words;
  };

  std::string fill(std::string_view text, bool is_shell);
  [[nodiscard]] std::optional<Value> value_at(std::string_view rest) const;
  [[nodiscard]] std::optional<Value> word_at(std::string_view index, std::size_t length) const;

  const Skill& skill_;
  std::string arguments_;
  std::vector<std::string> words_;
  std::map<std::string_view, std::string> variables_;
  bool took_arguments_ = false;
};

}  // namespace raider
