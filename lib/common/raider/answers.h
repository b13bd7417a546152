// What a person can answer to a `permission.asked` or `question.asked`, in every front end.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// One way to say yes.
struct Consent {
  /// A person types this, or its first letter.
  std::string word;
  std::string meaning;
  /// These are the members of the `answer` command.
  Json answer;
};

/// Lists the ways to say yes to a `permission.asked`, the plain one first.
std::vector<Consent> consents_for(const Json& question);

/// Returns the `answer` command for a typed line, unless the line is no answer.
std::optional<Json> typed_answer(const Json& question, std::string_view line);

/// Returns the `answer` command that says no.
Json refusing_answer(const Json& question, const std::string& reason);

/// Returns what a terminal shows in front of the typed line, such as "y/s/a/n".
std::string answer_label(const Json& question);

}  // namespace raider
