#include "message.h"

#include "common/json/jsonl.h"

namespace raider {
namespace {

Json opaque(const std::string& json) { return json.empty() ? Json() : Json::parse(json); }

Json turn_record(const Message& message) {
  Json turn = record("model.turn");
  turn.set_if_any("engine", message.author.engine).set_if_any("model", message.author.model);
  turn.set_if_any("reasoning", opaque(message.reasoning));
  Json calls;
  for (const Call& call : message.calls) {
    Json entry = Json::object({{"call", call.label}});
    entry.set_if_any("id", call.given_id());
    if (call.arguments != Json::parse(call.arguments).dump()) entry.set("text", call.arguments);
    calls.push(
        entry.set_if_any("extra", opaque(call.extra)).set_if_any("before", opaque(call.before)));
  }
  if (!calls.empty()) turn.set("calls", calls).set_if_any("content", message.text.text());
  return turn;
}

void push_calls(Json& records, const std::vector<Call>& calls) {
  for (const Call& call : calls) {
    Json asked = record("tool.call", {{"call", call.label},
                                      {"name", call.given_name},
                                      {"arguments", Json::parse(call.arguments)},
                                      {"status", "dispatched"}});
    records.push(asked.set_if_any("invalid", call.invalid));
    if (!call.answered) continue;
    records.push(record("tool.result", {{"call", call.label},
                                        {"name", call.given_name},
                                        {"status", call.failed ? "failed" : "succeeded"},
                                        {"content", call.result.text()}}));
  }
}

}  // namespace

Json to_records(const Messages& messages) {
  Json records = Json::array();
  for (const Message& message : messages) {
    if (message.empty()) continue;
    if (!message.calls.empty() || !message.reasoning.empty()) records.push(turn_record(message));
    push_calls(records, message.calls);
    if (!message.calls.empty()) continue;
    Json said = record("message", {{"role", message.role == Role::user ? "user" : "assistant"},
                                   {"content", message.text.text()}});
    records.push(said.set_if_any("note", message.note));
  }
  return records;
}

}  // namespace raider
