#include "script.h"

#include <cctype>

#include "common/json/jsonl.h"
#include "common/text/text.h"

namespace raider {
namespace {

bool continues_name(std::string_view rest) {
  if (rest.starts_with('.')) rest.remove_prefix(1);  // it may end a sentence
  return !rest.empty() && (std::isalnum(static_cast<unsigned char>(rest[0])) != 0 ||
                           rest[0] == '-' || rest[0] == '_');
}

std::string replace_path(const std::string& text, const std::string& from, const std::string& to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += from.size()) {
    const bool is_inside = at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0;
    if (is_inside || continues_name(std::string_view(text).substr(at + from.size()))) continue;
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

class Writer {
 public:
  void take(const Json& event) {
    const Json type = event["type"];
    if (type == "run.started" || type == "history.cleared") end_run();
    if (type == "history.cleared") script_.commands += record("clear").dump() + '\n';
    if (type == "model.turn" || type == "model.usage") starts_turn_ = true;
    if (type == "message") take_message(event);
    if (const Step* step = steps_.take(event); step != nullptr && step->status != "cancelled")
      add_call(*step);
  }

  Script finish() {
    end_run();
    return std::move(script_);
  }

 private:
  void take_message(const Json& event) {
    if (event["role"] == "assistant") {
      if (is_running_) answer(event["content"].text());
    } else if (!is_running_ || has_answered_) {
      // Hooks and background jobs will speak again by themselves.
      if (is_running_ && (event.has("hook") || event.has("notification"))) return;
      prompt(event["content"].text());
    }
  }

  void prompt(const std::string& text) {
    const std::string content = trim(text).empty() ? "(no text)" : text;
    script_.commands += record("prompt", {{"content", content}, {"literal", true}}).dump() + '\n';
    is_running_ = true;
    has_answered_ = false;
  }

  void answer(const std::string& text) {
    const std::string content = trim(text).empty() ? "(no text)" : text;
    add_turn(record("message", {{"role", "assistant"}, {"content", content}}));
    has_answered_ = starts_turn_ = true;
  }

  void add_call(const Step& step) {
    if (!is_running_) prompt("");
    if (std::exchange(starts_turn_, false)) add_turn(record("model.turn"));
    add_turn(record("tool.call", {{"name", step.name}, {"arguments", step.arguments}}));
    script_.steps.push_back(step);
    has_answered_ = false;
  }

  void end_run() {
    if (is_running_ && !has_answered_) answer("");
    is_running_ = false;
  }

  void add_turn(const Json& line) { script_.turns += line.dump() + '\n'; }

  Script script_;
  Steps steps_;
  bool is_running_ = false;
  bool has_answered_ = false;
  bool starts_turn_ = true;
};

}  // namespace

const Step* Steps::take(const Json& event) {
  const std::string call = event["call"].text();
  if (event["type"] == "tool.call") by_call_[call] = {event["name"].text(), event["arguments"]};
  const auto found = by_call_.find(call);
  if (found == by_call_.end()) return nullptr;
  Step& step = found->second;
  if (event["type"] == "permission.denied") step.refusal = event["reason"].text();
  if (event["type"] != "tool.result") return nullptr;
  step.status = event["status"].text();
  step.content = event["content"].text();
  return &step;
}

Script Script::from(const std::vector<Json>& events, const std::string& root) {
  Writer writer;
  std::string recorded_root;
  for (const Json& event : events) {
    if (event["type"] == "session.created") recorded_root = event["root"].text();
    if (event["type"] == "run.started" && event.has("cwd")) recorded_root = event["cwd"].text();
    writer.take(with_path_replaced(event, recorded_root, root));
  }
  return writer.finish();
}

Json with_path_replaced(const Json& value, const std::string& from, const std::string& to) {
  if (from.size() < 2) return value;
  if (value.is_string()) return replace_path(value.text(), from, to);
  Json replaced = value.is_array() ? Json::array() : value;
  for (const Json& item : value.items()) replaced.push(with_path_replaced(item, from, to));
  for (const auto& [key, member] : value.members())
    replaced.set(key, with_path_replaced(member, from, to));
  return replaced;
}

}  // namespace raider
