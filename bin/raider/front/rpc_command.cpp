#include "front/rpc_command.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/raider/media.h"
#include "common/text/text.h"

namespace raider::rpc {
namespace {

bool flag_in(const Json& record, std::string_view name) {
  if (record.has(name) && !record[name].is_flag()) throw Error("'{}' must be true or false", name);
  return record[name].flag();
}

Prompt prompt_in(const Json& record) {
  Prompt prompt{.content = record.string("content"),
                .images = checked_images(record["images"]),
                .is_literal = flag_in(record, "literal"),
                .wants_previews = flag_in(record, "previews"),
                .has_mentions = flag_in(record, "mentions")};
  if (trim(prompt.content).empty() && prompt.images.empty()) throw Error("the prompt is empty");
  return prompt;
}

Servers servers_in(const Json& record) {
  if (!record["servers"].is_object()) throw Error("'servers' must be an object of entries by name");
  return {record["servers"]};
}

Configure configure_in(const Json& record) {
  const auto word = [&](const char* name) { return record.has(name) ? record.string(name) : ""; };
  return {word("model"), word("effort")};
}

Call call_in(const Json& record) {
  return {record.string("name"), record.has("arguments") ? record["arguments"] : Json::object()};
}

Steer steer_in(const Json& record) {
  if (trim(record.string("content")).empty()) throw Error("the message is empty");
  return {record.string("content")};
}

SetUp set_up_in(const Json& record) {
  const auto text = [&](const char* name) { return record.has(name) ? record.string(name) : ""; };
  return {{text("provider"), text("url"), text("api_key"), text("model"), text("mode")}};
}

SetMode mode_in(const Json& record) {
  const std::string& name = record.string("mode");
  if (const auto mode = mode_named(name)) return {*mode};
  throw Error("unknown mode '{}'; choose one of {}", first_characters(name, 80), mode_names());
}

}  // namespace

Command parse_command(const Json& record) {
  const std::string& type = record.string("type");
  if (type == "prompt") return InTurn(prompt_in(record));
  if (type == "clear") return InTurn(Clear{});
  if (type == "trust") return InTurn(Trust{});
  if (type == "mcp") return InTurn(servers_in(record));
  if (type == "tools") return InTurn(Tools{});
  if (type == "call") return InTurn(call_in(record));
  if (type == "stats") return InTurn(Stats{});
  if (type == "configure") return InTurn(configure_in(record));
  if (type == "models") return InTurn(Models{});
  if (type == "setup") return InTurn(set_up_in(record));
  if (type == "files") return Files{record.string("query")};
  if (type == "next_mode") return AtOnce(NextMode{});
  if (type == "steer") return AtOnce(steer_in(record));
  if (type == "cancel") return AtOnce(Cancel{});
  if (type == "answer") return AtOnce(Answer{record.string("call"), record});
  if (type == "mode") return AtOnce(mode_in(record));
  if (type == "status") return AtOnce(Status{});
  throw Error("unknown command '{}'", first_characters(type, 80));
}

}  // namespace raider::rpc
