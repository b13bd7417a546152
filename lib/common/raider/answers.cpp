#include "common/raider/answers.h"

#include <algorithm>
#include <array>

#include "common/json/jsonl.h"
#include "common/text/text.h"

namespace raider {
namespace {

struct ModeAfterPlan {
  const char* mode;
  const char* word;
  const char* meaning;
};

constexpr std::array modes_after_plan{
    ModeAfterPlan{"acceptEdits", "edits", "yes, and accept edits unasked"},
    ModeAfterPlan{"auto", "auto", "yes, in auto mode: edits and commands that only read"},
    ModeAfterPlan{"sandboxed", "sandboxed", "yes, in the sandbox: edits and all commands"}};

std::string rules_in_words(const Json& question) {
  std::vector<std::string> rules = question["suggested_rules"].strings();
  std::ranges::replace(rules, std::string("ReadOnlyCommands"), "all commands that only read");
  std::ranges::replace(rules, std::string("Edit(./**)"), "all edits in the project");
  return join(rules, ", ");
}

Json answer_to(const Json& question, const Json& members) {
  Json answer = record("answer", {{"call", question["call"]}});
  return answer.merge(members);
}

}  // namespace

std::vector<Consent> consents_for(const Json& question) {
  const auto answer = [](const char* scope) { return Json::object({{"answer", scope}}); };
  std::vector<Consent> consents{
      {"yes", question.has("plan") ? "yes, and ask before each change" : "yes, once",
       answer("once")}};
  for (const auto& [mode, word, meaning] : modes_after_plan)
    if (is_among(mode, question["modes"].strings()))
      consents.push_back({word, meaning, Json::object({{"answer", "once"}, {"mode", mode}})});
  if (const std::string rules = rules_in_words(question); !rules.empty()) {
    consents.push_back({"session", "yes, and for this session: " + rules, answer("session")});
    consents.push_back({"always", "yes, and always in this project: " + rules, answer("always")});
  }
  return consents;
}

std::optional<Json> typed_answer(const Json& question, std::string_view line) {
  line = trim(line);
  if (question["type"] == "question.asked") {
    const Json option =
        question["options"].item(static_cast<std::size_t>(parse_integer(line).value_or(0)) - 1);
    return answer_to(question, Json::object({{"text", option.is_string() ? option : Json(line)}}));
  }
  const std::size_t end = std::min(line.find_first_of(" ,:\n"), line.size());
  const std::string word = lower_case(line.substr(0, end));
  if (word == "n" || word == "no")
    return refusing_answer(question,
                           std::string(trim(line.substr(std::min(end + 1, line.size())))));
  // "yes, but..." is no plain yes.
  if (end < line.size()) return std::nullopt;
  for (const Consent& consent : consents_for(question))
    if (word == consent.word || word == consent.word.substr(0, 1))
      return answer_to(question, consent.answer);
  return std::nullopt;
}

Json refusing_answer(const Json& question, const std::string& reason) {
  if (question["type"] == "question.asked")
    return answer_to(question, Json::object({{"text", ""}}));
  Json no = Json::object({{"answer", "no"}});
  return answer_to(question, no.set_if_any("reason", reason));
}

std::string answer_label(const Json& question) {
  if (question["type"] == "question.asked") return "answer";
  std::string label;
  for (const Consent& consent : consents_for(question)) label += {consent.word[0], '/'};
  return label + 'n';
}

}  // namespace raider
