#include "turn_recorder.h"

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/text/text.h"
#include "mend_json.h"
#include "text_calls.h"

namespace raider {
namespace {

constexpr std::size_t max_calls = 1000;
constexpr std::size_t quoted_characters = 400;

constexpr const char* cut_text_note =
    "The output limit cut your reply off. Continue exactly where it stopped, and repeat nothing.";
constexpr const char* empty_note = "Your reply was empty. Call a tool or give your answer.";
constexpr const char* text_call_note =
    "Your reply holds a tool call as text, so nothing ran. Make the call again through your "
    "tool-calling interface, with complete arguments. To merely show such markup, put it in a code "
    "fence.";

std::string cut_call_note(const RequestedCall& call) {
  return fmt::format(
      "The output limit cut your reply off inside a call{}, so none of its calls ran. Send less at "
      "a time: fewer calls, or shorter arguments.",
      call.name.empty() ? "" : " to " + one_line(call.name, 80));
}

/// `text` becomes the JSON object that goes back to the model: a broken one would fail every later
/// request.
Json call_record(const std::string& name, std::string& text) {
  Json event =
      record("tool.call", {{"name", name.empty() ? "unnamed" : name}, {"status", "dispatched"}});
  const std::string written(trim(without_bom(text)));
  text = written.empty() || written == "null" ? "{}" : written;
  try {
    auto arguments = Json::try_parse(text);
    if (!arguments || arguments->is_string()) arguments = Json::parse(text = trim(mend_json(text)));
    if (!arguments->is_object()) throw Error("not a JSON object");
    // The arguments have to fit into records that other programs can parse.
    if (!Json::try_parse("[[[" + text + "]]]")) throw Error("nested too deeply");
    return event.set("arguments", std::move(*arguments));
  } catch (const Error& error) {
    text = "{}";
    return event.set("arguments", Json::object())
        .set("invalid", fmt::format("the arguments are {}. You sent: {}", error.what(),
                                    cut_middle(written, quoted_characters)));
  }
}

Json with_own_names(Json arguments, const std::string& tool_name, const std::vector<Tool>& tools) {
  const auto tool =
      std::ranges::find(tools, tool_name, [](const Tool& one) { return one.name.inside(); });
  if (tool == tools.end()) return arguments;
  for (const auto& [shown, own] : tool->own_names)
    if (const Json value = arguments[shown]; !value.is_null())
      arguments.erase(shown).set(own, value);
  return arguments;
}

}  // namespace

std::vector<Json> TurnRecorder::keep(Reply reply, const Endpoint& endpoint) {
  const std::string complaint =
      endpoint.is_scripted() ? "" : find_calls_in_text(reply, endpoint.is_local());
  if (reply.calls.size() > max_calls)
    throw Error("the model made {} calls in one turn; the limit is {}", reply.calls.size(),
                max_calls);
  const Author author = endpoint.author();
  Json turn = record("model.turn", {{"engine", author.engine}, {"model", author.model}});
  turn.set_if_any("reasoning", reply.reasoning);
  const std::string whole_text = conversation_.unfinished_text() + reply.text;

  std::vector<Json> records;
  const auto tell = [&](const std::string& note, bool continues) {
    Json unfinished = record("model.unfinished", {{"content", reply.text}, {"note", note}});
    records.push_back(unfinished.set_if_any("continues", continues));
  };
  Json finished = record("turn.finished");
  if (reply.cut) {
    tell(reply.calls.empty() ? cut_text_note : cut_call_note(reply.calls.back()),
         reply.calls.empty());
    finished.set("stop", "cut").set_if_any("content", reply.text);
  } else if (!complaint.empty() || (reply.calls.empty() && trim(whole_text).empty())) {
    tell(complaint.empty() ? empty_note : complaint, false);
    finished.set("stop", "empty");
  } else if (!reply.calls.empty()) {
    records = records_of_calls(reply, turn.set_if_any("content", whole_text));
    finished.set("stop", "tool_calls");
  } else {
    if (turn.has("reasoning")) records.push_back(turn);
    records.push_back(record("message", {{"role", "assistant"}, {"content", whole_text}}));
    finished.set("stop", "answer");
  }
  // The conversation grows as it would from a journal, so that a resume sends the same bytes.
  for (const Json& one : records) conversation_.add(one);
  records.push_back(std::move(finished));
  return records;
}

/// Makes calls of the markup in the text, or returns what to tell the model about it.
std::string TurnRecorder::find_calls_in_text(Reply& reply, bool may_run) const {
  if (!reply.calls.empty() || conversation_.tools().empty()) return "";
  TextCalls found = find_text_calls(reply.text, conversation_.tools());
  if (found.calls.empty()) {
    reply.text = std::move(found.prose);
    return "";
  }
  if (reply.cut || (may_run && found.are_well_formed())) {
    reply.text = std::move(found.prose);
    reply.calls = std::move(found.calls);
    // This kind of reasoning holds the text that it came with.
    if (reply.reasoning.is_array()) reply.reasoning = {};
    return "";
  }
  const Messages& messages = conversation_.messages();
  if (!messages.empty() && messages.back().note == "reply" &&
      messages.back().text.text() == text_call_note)
    throw Error(
        "the model keeps writing its calls as text: {}\n"
        "hint: turn on tool calls in its server, or choose another model",
        one_line(reply.text, 200));
  return text_call_note;
}

std::vector<Json> TurnRecorder::records_of_calls(const Reply& reply, Json turn) {
  std::vector<Json> records(1);
  Json announced;
  for (const RequestedCall& call : reply.calls) {
    std::string text = call.arguments;
    Json event = call_record(call.name, text);
    event.set("call", fmt::format("c{}", next_call_++))
        .set("arguments", with_own_names(event["arguments"], call.name, conversation_.tools()));
    Json entry = Json::object({{"call", event["call"]}, {"id", call.id}});
    if (text != event["arguments"].dump()) entry.set("text", std::move(text));
    announced.push(entry.set_if_any("extra", call.extra).set_if_any("before", call.before));
    records.push_back(std::move(event));
  }
  records.front() = turn.set("calls", announced);
  return records;
}

}  // namespace raider
