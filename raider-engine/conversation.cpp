#include "conversation.h"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "common/os/error.h"
#include "common/raider/media.h"
#include "common/text/text.h"
#include "tool_schema.h"

namespace raider {
namespace {

constexpr const char* no_result = "No result was recorded: the outcome of this call is unknown.";

Quoted required_text(const Json& record, std::string_view key) {
  static_cast<void>(record.string(key));
  return Quoted(record[key]);
}

/// Providers refuse a text that is only white space.
Quoted unless_blank(const Json& text) {
  return trim(text.text()).empty() ? Quoted() : Quoted(text);
}

std::vector<Attachment> attachments_of(const Json& record) {
  std::vector<Attachment> all;
  for (const Json& image : checked_images(record["images"]).items())
    all.push_back({required_text(image, "media_type"), required_text(image, "data")});
  return all;
}

/// A name that a model made up would otherwise fail every later request.
Quoted acceptable_name(const std::string& given) {
  std::string name = given.substr(0, 128);
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
  return Quoted(name);
}

std::string opaque(const Json& value) { return value.is_null() ? "" : value.dump(); }

}  // namespace

void Conversation::add(const Json& record) {
  const Json type = record["type"];
  if (type == "system") {
    system_ = required_text(record, "content");
  } else if (type == "pinned") {
    pinned_ = record.string("content");
  } else if (type == "tools") {
    set_tools(record["tools"]);
  } else if (type == "message") {
    add_message(record);
  } else if (type == "model.turn") {
    add_turn(record);
  } else if (type == "model.unfinished") {
    add_unfinished(record);
  } else if (type == "model.usage") {
    turn_is_open_ = false;
  } else if (type == "tool.call") {
    add_call(record);
  } else if (type == "tool.result") {
    add_result(record);
  } else if (type == "history.compacted") {
    if (!record["history"].is_array()) throw Error("'history' must be a list of records");
    std::string unfinished = unfinished_text_;
    replace_history(record["history"]);
    unfinished_text_ = std::move(unfinished);
  } else if (type == "history.cleared" || type == "clear") {
    replace_history({});
    pinned_.clear();
  }
}

bool Conversation::awaits_model() const {
  if (messages_.empty()) return false;
  const Message& last = messages_.back();
  return last.role == Role::user || std::ranges::any_of(last.calls, &Call::answered);
}

void Conversation::set_tools(const Json& tools) {
  if (!tools.is_array()) throw Error("'tools' must be a list");
  tools_.clear();
  for (const Json& tool : tools.items()) {
    FittedSchema schema = fit_schema(tool["parameters"]);
    tools_.push_back({.name = required_text(tool, "name"),
                      .description = Quoted(tool["description"]),
                      .parameters = std::move(schema.json),
                      .own_names = std::move(schema.own_names)});
  }
}

void Conversation::add_message(const Json& record) {
  const std::string& role = record.string("role");
  if (role != "user" && role != "assistant")
    throw Error("'role' must be user or assistant, not '{}'", one_line(role, 40));
  const bool is_user = role == "user";
  if (is_user || record.has("content")) static_cast<void>(record.string("content"));
  const bool ends_turn =
      std::exchange(turn_is_open_, false) && !is_user && messages_.back().empty();
  if (!ends_turn) messages_.push_back({.role = is_user ? Role::user : Role::assistant});
  if (is_user) {
    messages_.back().attachments = attachments_of(record);
    messages_.back().note = record["note"].text();
    unfinished_text_.clear();
  }
  Quoted& text = messages_.back().text;
  text = last_part_of(record["content"]);
  // Without it the model would take its own last turn as one to continue.
  if (is_user && text.empty()) text = Quoted("(empty message)");
}

void Conversation::add_turn(const Json& record) {
  announced_ = {.message = messages_.size(), .calls = record["calls"].items()};
  messages_.push_back({.role = Role::assistant,
                       .text = record.has("content") ? last_part_of(record["content"]) : Quoted(),
                       .author = {record["engine"].text(), record["model"].text()},
                       .reasoning = opaque(record["reasoning"])});
  turn_is_open_ = true;
}

void Conversation::add_unfinished(const Json& record) {
  turn_is_open_ = false;
  messages_.push_back({.role = Role::assistant, .text = unless_blank(record["content"])});
  messages_.push_back({.text = required_text(record, "note"), .note = "reply"});
  unfinished_text_ = record["continues"].flag() ? unfinished_text_ + record["content"].text() : "";
}

/// The record of a continued answer holds all its parts, of which the earlier are messages already.
Quoted Conversation::last_part_of(const Json& content) {
  const std::string start = std::exchange(unfinished_text_, {});
  const bool is_continued = !start.empty() && content.text().starts_with(start);
  return unless_blank(is_continued ? content.text().substr(start.size()) : content);
}

void Conversation::add_call(const Json& record) {
  const Json given = record.has("arguments") ? record["arguments"] : Json::object();
  if (!given.is_object()) throw Error("'arguments' must be an object");
  const auto entry = std::ranges::find(announced_.calls, record["call"],
                                       [](const Json& announced) { return announced["call"]; });
  // The model gets its arguments back as it wrote them.
  std::string arguments = entry == announced_.calls.end() ? "" : (*entry)["text"].text();
  if (!arguments.starts_with('{') || !Json::try_parse(arguments)) arguments = given.dump();
  Call call{.label = record["call"].text(),
            .given_name = record.string("name"),
            .name = acceptable_name(record.string("name")),
            .quoted_arguments = Quoted(arguments),
            .invalid = record["invalid"].text(),
            .result = Quoted(no_result)};
  call.arguments = std::move(arguments);
  if (entry != announced_.calls.end()) {
    identify(call, (*entry)["id"].text());
    call.extra = opaque((*entry)["extra"]);
    call.before = opaque((*entry)["before"]);
    announced_.calls.erase(entry);
    messages_[announced_.message].calls.push_back(std::move(call));
    return;
  }
  if (!std::exchange(turn_is_open_, true)) messages_.push_back({.role = Role::assistant});
  identify(call, "");
  messages_.back().calls.push_back(std::move(call));
}

void Conversation::add_result(const Json& record) {
  turn_is_open_ = false;
  const std::string& label = record.string("call");
  for (Message& message : std::views::reverse(messages_)) {
    auto& calls = message.calls;
    const auto call = std::ranges::find(calls.rbegin(), calls.rend(), label, &Call::label);
    if (call == calls.rend()) continue;
    call->result = required_text(record, "content");
    call->attachments = attachments_of(record);
    call->failed =
        record.has("status") ? record["status"] != "succeeded" : !record["ok"].flag(true);
    call->answered = true;
    return;
  }
  throw Error("a result for '{}', but no such call", one_line(label, 40));
}

void Conversation::replace_history(const Json& records) {
  shorten_to({});
  unfinished_text_.clear();
  for (const Json& record : records.items()) add(record);
}

void Conversation::shorten_to(Messages messages) {
  messages_ = std::move(messages);
  announced_ = {};
  turn_is_open_ = false;
  // The same ids as a resume from the compaction's record gives.
  ids_.clear();
  for (Message& message : messages_)
    for (Call& call : message.calls) identify(call, call.given_id());
}

bool Conversation::forget_reasoning() {
  bool found = false;
  for (Message& message : messages_) {
    found |= !std::exchange(message.reasoning, {}).empty();
    for (Call& call : message.calls) {
      found |= !std::exchange(call.extra, {}).empty();
      found |= !std::exchange(call.before, {}).empty();
    }
    message.author = {};
  }
  return found;
}

std::vector<Attachment*> Conversation::attachments() {
  std::vector<Attachment*> all;
  for (Message& message : messages_) {
    for (Attachment& attachment : message.attachments) all.push_back(&attachment);
    for (Call& call : message.calls)
      for (Attachment& attachment : call.attachments) all.push_back(&attachment);
  }
  return all;
}

void Conversation::identify(Call& call, const std::string& id) {
  const bool is_usable = !id.empty() && ids_.insert(id).second;
  std::string alias;
  for (std::size_t number = ids_.size() + 1; alias.empty() || !ids_.insert(alias).second; ++number)
    alias = fmt::format("call{:05x}", number);
  call.alias = Quoted(alias);
  call.id = is_usable ? Quoted(id) : call.alias;
}

}  // namespace raider
