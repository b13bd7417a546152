#include "common/acp/question.h"

#include "common/json/jsonl.h"

namespace raider {
namespace {

Json option(std::string_view id, std::string_view name, std::string_view kind) {
  return Json::object({{"optionId", id}, {"name", name}, {"kind", kind}});
}

Json chosen_option(const Json& question, const Json& outcome) {
  if (outcome["outcome"] != "selected") return {};
  for (const Json& offered : options_for(question).items())
    if (offered["optionId"] == outcome["optionId"]) return offered;
  return {};
}

}  // namespace

Json options_for(const Json& question) {
  Json options = Json::array();
  if (question.has("question")) {
    for (const std::string& text : question["options"].strings())
      options.push(option("option-" + std::to_string(options.size() + 1), text, "allow_once"));
    return options.push(option("reject_once", "Answer in the chat", "reject_once"));
  }
  options.push(option("allow_once", "Allow", "allow_once"));
  if (question.has("suggested_rule"))
    options.push(option("allow_always",
                        "Allow " + question["suggested_rule"].text() + " in this session",
                        "allow_always"));
  return options.push(option("reject_once", "Reject", "reject_once"));
}

Json answer_for(const Json& question, const RpcReply& reply) {
  const Json chosen = chosen_option(question, reply.result["outcome"]);
  Json answer = record("answer", {{"call", question["call"]}});
  if (question.has("question"))
    return answer.set("text", chosen["kind"] == "allow_once"
                                  ? chosen["name"]
                                  : "(No answer yet. End your turn with the question.)");
  if (chosen["kind"] == "allow_once") return answer.set("answer", "once");
  if (chosen["kind"] == "allow_always") return answer.set("answer", "session");
  if (reply.error) answer.set("reason", reply.error->message);
  return answer.set("answer", "no");
}

}  // namespace raider
