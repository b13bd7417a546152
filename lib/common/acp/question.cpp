#include "common/acp/question.h"

#include "common/json/jsonl.h"
#include "common/raider/answers.h"

namespace raider {
namespace {

Json option(std::string_view id, std::string_view name, std::string_view kind) {
  return Json::object({{"optionId", id}, {"name", name}, {"kind", kind}});
}

std::string id_of(const Consent& consent) {
  return "allow_" + consent.answer[consent.answer.has("mode") ? "mode" : "answer"].text();
}

Json chosen_option(const Json& question, const Json& outcome) {
  if (outcome["outcome"] != "selected") return {};
  for (const Json& offered : options_for(question).items())
    if (offered["optionId"] == outcome["optionId"]) return offered;
  return {};
}

/// An empty `text` means that the person has left the question unanswered.
Json text_answer(const Json& question, const std::string& text) {
  Json answer = record("answer", {{"call", question["call"]}, {"text", text}});
  if (!text.empty()) return answer;
  return answer.set("text", "(No answer yet. End your turn with the question.)")
      .set("dismissed", true);
}

}  // namespace

Json options_for(const Json& question) {
  Json options = Json::array();
  if (question.has("question")) {
    for (const std::string& text : question["options"].strings())
      options.push(option("option-" + std::to_string(options.size() + 1), text, "allow_once"));
    return options.push(option("reject_once", "Answer in the chat", "reject_once"));
  }
  for (const Consent& consent : consents_for(question)) {
    std::string name = consent.meaning;
    name[0] = 'Y';
    options.push(
        option(id_of(consent), name, consent.word == "yes" ? "allow_once" : "allow_always"));
  }
  return options.push(option("reject_once", "Reject", "reject_once"));
}

Json answer_for(const Json& question, const RpcReply& reply) {
  const Json chosen = chosen_option(question, reply.result["outcome"]);
  if (question.has("question"))
    return text_answer(question, chosen["kind"] == "allow_once" ? chosen["name"].text() : "");
  Json answer = record("answer", {{"call", question["call"]}});
  for (const Consent& consent : consents_for(question))
    if (chosen["optionId"] == id_of(consent)) return answer.merge(consent.answer);
  if (reply.error) answer.set("reason", reply.error->message);
  return answer.set("answer", "no");
}

Json form_for(const Json& question) {
  Json fields = Json::object({{"text", Json::object({{"type", "string"}, {"title", "Answer"}})}});
  if (!question["options"].empty())
    fields.set(
        "choice",
        Json::object({{"type", "string"}, {"title", "Choice"}, {"enum", question["options"]}}));
  return Json::object(
      {{"mode", "form"},
       {"message", question["question"]},
       {"requestedSchema", Json::object({{"type", "object"}, {"properties", fields}})}});
}

Json answer_from_form(const Json& question, const RpcReply& reply) {
  const Json given = reply.result["action"] == "accept" ? reply.result["content"] : Json();
  return text_answer(question, given[given["text"].text().empty() ? "choice" : "text"].text());
}

}  // namespace raider
