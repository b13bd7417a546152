#include "turn_recorder.h"

#include "common/json/jsonl.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr std::size_t max_calls = 1000;

constexpr const char* cut_call_note =
    "The output limit cut your reply off inside a tool call, so none of its calls ran. "
    "Send less at a time: write a large file in several smaller calls.";
constexpr const char* cut_text_note =
    "The output limit cut your reply off. Continue exactly where it stopped, and repeat nothing.";
constexpr const char* empty_note = "Your reply was empty. Call a tool or give your answer.";

/// Leaves `call.arguments` a JSON object: a broken one would fail every later request.
Json call_record(RequestedCall& call, const Json& label) {
  if (call.name.empty()) call.name = "unnamed";
  Json event =
      record("tool.call", {{"call", label}, {"name", call.name}, {"status", "dispatched"}});
  call.arguments = std::string(trim(without_bom(call.arguments)));
  if (call.arguments.empty() || call.arguments == "null") call.arguments = "{}";
  try {
    Json arguments = Json::parse(call.arguments);
    if (!arguments.is_object()) throw Error("not a JSON object");
    // The arguments have to fit into records that other programs can parse.
    if (!Json::try_parse("[[[" + call.arguments + "]]]")) throw Error("nested too deeply");
    event.set("arguments", std::move(arguments));
  } catch (const Error& error) {
    call.arguments = "{}";
    event.set("arguments", Json::object());
    event.set("invalid", fmt::format("the arguments are {}", error.what()));
  }
  return event;
}

}  // namespace

std::vector<Json> TurnRecorder::keep(Reply reply, const Author& author) {
  if (reply.calls.size() > max_calls)
    throw Error("the model made {} calls in one turn; the limit is {}", reply.calls.size(),
                max_calls);
  std::vector<Json> records;
  Json turn = record("model.turn", {{"engine", author.engine}, {"model", author.model}});
  turn.set_if_any("reasoning", reply.reasoning);

  Json finished = record("turn.finished");
  if (reply.cut) {
    keep_cut(reply);
    finished.set("stop", "cut").set_if_any("content", reply.text);
  } else if (!reply.calls.empty()) {
    keep_calls(reply, std::move(turn), records);
    finished.set("stop", "tool_calls");
  } else if (trim(reply.text).empty() && trim(cut_text_).empty()) {
    tell(empty_note);
    finished.set("stop", "empty");
  } else {
    keep_answer(reply, turn, records);
    finished.set("stop", "answer");
  }
  records.push_back(std::move(finished));
  return records;
}

void TurnRecorder::keep_cut(const Reply& reply) {
  say(reply.text);
  tell(reply.calls.empty() ? cut_text_note : cut_call_note);
  cut_text_ = reply.calls.empty() ? cut_text_ + reply.text : "";
}

void TurnRecorder::keep_calls(Reply& reply, Json turn, std::vector<Json>& records) {
  Json announced;
  for (const RequestedCall& call : reply.calls) {
    Json entry = Json::object({{"call", fmt::format("c{}", next_call_++)}, {"id", call.id}});
    announced.push(entry.set_if_any("extra", call.extra).set_if_any("before", call.before));
  }
  turn.set("calls", announced).set_if_any("content", reply.text);
  conversation_.add(turn);
  // Reasoning may hold the text it came with, which here is only the last part.
  if (!cut_text_.empty())
    turn.erase("reasoning").set("content", std::exchange(cut_text_, {}) + reply.text);
  records.push_back(std::move(turn));
  for (std::size_t i = 0; i < reply.calls.size(); ++i) {
    records.push_back(call_record(reply.calls[i], announced.item(i)["call"]));
    conversation_.add_call(records.back(), std::move(reply.calls[i].arguments));
  }
}

void TurnRecorder::keep_answer(const Reply& reply, const Json& turn, std::vector<Json>& records) {
  if (turn.has("reasoning")) {
    conversation_.add(turn);
    if (cut_text_.empty()) records.push_back(turn);
  }
  say(reply.text);
  records.push_back(record(
      "message", {{"role", "assistant"}, {"content", std::exchange(cut_text_, {}) + reply.text}}));
}

void TurnRecorder::say(const std::string& text) {
  conversation_.add(record("message", {{"role", "assistant"}, {"content", text}}));
}

void TurnRecorder::tell(const char* note) {
  conversation_.add(record("message", {{"role", "user"}, {"content", note}, {"note", "reply"}}));
}

}  // namespace raider
