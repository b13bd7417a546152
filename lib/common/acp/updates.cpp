#include "common/acp/updates.h"

#include "common/acp/content.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::string_view kind_of(const Json& tool) {
  const Json effect = tool["effect"];
  if (effect == "read") return "read";
  if (effect == "write") return "edit";
  if (effect == "code") return "execute";
  return tool.has("url") ? "fetch" : "other";
}

/// The argument that says most about a call.
std::string subject_of(const Json& tool, const Json& arguments) {
  for (const Json& name : {tool["command"], tool["url"], tool["parameters"]["required"].item(0),
                           tool["paths"].item(0)})
    if (const Json value = arguments[name.text()]; value.is_string()) return value.text();
  return "";
}

std::string first_path(const Json& call) { return call["locations"].item(0)["path"].text(); }

}  // namespace

void AcpUpdates::take(const Json& event) {
  const std::string type = event["type"].text();
  if (type == "ready") {
    for (const Json& tool : event["tools"].items()) tools_.set(tool["name"].text(), tool);
  } else if (type == "run.started") {
    ++runs_;
    has_streamed_ = false;
    if (event.has("cwd")) root_ = event["cwd"].text();
  } else if (type == "todo.updated") {
    take_plan(event["todos"]);
  } else if (type == "permission.mode") {
    send("current_mode_update", Json::object({{"currentModeId", event["to"]}}));
  } else if (type == "run.finished") {
    take_usage(event);
  } else if (is_among(type, {"notice", "hook.message", "history.compacted"})) {
    take_news(event);
  } else if (type.starts_with("tool.")) {
    take_call(event);
  } else {
    take_text(event);
  }
}

void AcpUpdates::replay(const Json& event, bool is_shown) {
  is_muted_ = !is_shown;
  if (event["type"] == "message" && event["role"] == "user")
    say(event["content"].text(), "user_message_chunk");
  else if (!is_among(event["type"].text(),
                     {"permission.mode", "hook.message"}))  // these have passed
    take(event);
  is_muted_ = false;
}

void AcpUpdates::take_usage(const Json& finished) {
  // A process counts from its own first run on.
  const Json metrics = finished["metrics"];
  if (metrics["raids"].integer() == 1) earlier_cost_ += std::exchange(present_cost_, 0);
  present_cost_ = metrics["usage"]["cost"].number(present_cost_);
  if (!finished.has("context")) return;
  Json usage = Json::object({{"used", finished["context"]["used"].integer()},
                             {"size", finished["context"]["window"].integer()}});
  if (metrics["usage"].has("cost"))
    usage.set("cost",
              Json::object({{"amount", earlier_cost_ + present_cost_}, {"currency", "USD"}}));
  send("usage_update", usage);
}

void AcpUpdates::take_news(const Json& event) {
  const Json offered = client_["session"];
  if (event["type"] == "history.compacted" && offered.has("compaction"))
    send("compaction_update",
         Json::object({{"compactionId", std::to_string(++compactions_)}, {"status", "completed"}}));
  const std::string text(trim(event["text"].text()));
  if (text.empty() || !offered.has("notices")) return;
  const std::size_t end = std::min(text.find('\n'), text.size());
  Json notice = Json::object({{"severity", event["kind"] == "system" ? "info" : "warning"},
                              {"title", text.substr(0, end)}});
  send("notice", notice.set_if_any("description", trim(std::string_view(text).substr(end))));
}

void AcpUpdates::take_text(const Json& event) {
  const Json type = event["type"];
  if (type == "message.delta") {
    has_streamed_ = true;
    say(event["content"].text());
  } else if (type == "reasoning.delta") {
    say(event["content"].text(), "agent_thought_chunk");
  } else if (type == "turn.retry") {
    // What the client has shown cannot be taken back.
    if (std::exchange(has_streamed_, false)) say("\n\n(The reply broke off. Trying again.)\n\n");
  } else if ((type == "message" && event["role"] == "assistant") ||
             (type == "model.turn" && !event["calls"].empty())) {
    if (!std::exchange(has_streamed_, false)) say(event["content"].text());
  }
}

void AcpUpdates::take_call(const Json& event) {
  const std::string id = event["call"].text();
  Json update = reference_to(event);
  if (event["type"] == "tool.call") {
    update.merge(describe(event["name"].text(), event["arguments"]));
    paths_.set(id, first_path(update));
    return send("tool_call", update.set("status", "in_progress"));
  }
  if (event["type"] == "tool.preview") {
    previewed_.insert(id);
    update.set("content", content_of_preview(event["preview"].text(), paths_[id].text()));
  } else if (event["type"] == "tool.progress" && !previewed_.contains(id)) {
    update.set("content", content_of_text(event["content"].text()));
  } else if (event["type"] == "tool.result") {
    const bool succeeded = event["ok"].flag(event["status"] == "succeeded");
    update.set("status", succeeded ? "completed" : "failed");
    if (previewed_.erase(id) == 0 || !succeeded)
      update.set("content", content_of_text(event["content"].text()));
    paths_.erase(id);
  } else {
    return;
  }
  send("tool_call_update", update);
}

void AcpUpdates::take_plan(const Json& todos) {
  Json entries = Json::array();
  for (const Json& todo : todos.items()) {
    const std::string status = todo["status"].text();
    entries.push(Json::object(
        {{"content", todo["content"].text()},
         {"priority", "medium"},
         {"status", is_among(status, {"in_progress", "completed"}) ? status : "pending"}}));
  }
  send("plan", Json::object({{"entries", entries}}));
}

void AcpUpdates::say(std::string_view text, std::string_view kind) {
  if (!text.empty()) send(kind, Json::object({{"content", text_block(text)}}));
}

void AcpUpdates::offer_commands(const Json& commands) {
  Json offers = Json::array();
  for (const Json& command : commands.items()) {
    Json offer = Json::object({{"name", command["name"]}, {"description", command["description"]}});
    if (command.has("hint")) offer.set("input", Json::object({{"hint", command["hint"]}}));
    offers.push(offer);
  }
  if (!offers.empty())
    send("available_commands_update", Json::object({{"availableCommands", offers}}));
}

Json AcpUpdates::call_in_question(const Json& question) const {
  Json call = reference_to(question);
  if (question.has("question")) return call.set("title", question["question"]);
  call.merge(describe(question["tool"].text(), question["arguments"]));
  if (question.has("preview"))
    return call.set("content", content_of_preview(question["preview"].text(), first_path(call)));
  return call.set("content",
                  content_of_text(question[question.has("plan") ? "plan" : "reason"].text()));
}

void AcpUpdates::send(std::string_view kind, Json update) {
  if (!is_muted_) send_(update.set("sessionUpdate", kind));
}

Json AcpUpdates::reference_to(const Json& event) const {
  return Json::object({{"toolCallId", fmt::format("r{}-{}", runs_, event["call"].text())}});
}

Json AcpUpdates::describe(const std::string& name, const Json& arguments) const {
  const Json tool = tools_[name];
  Json locations = Json::array();
  for (const std::string& argument : tool["paths"].strings())
    for (const std::string& path : arguments[argument].strings())
      locations.push(Json::object({{"path", normal_path(join_path(root_, path))}}));
  Json call = Json::object({{"title", one_line(name + ' ' + subject_of(tool, arguments), 200)},
                            {"kind", kind_of(tool)},
                            {"rawInput", arguments}});
  return call.set_if_any("locations", locations);
}

}  // namespace raider
