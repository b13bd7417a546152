#include "dialects/dialect.h"

#include <cctype>

#include "common/os/error.h"

namespace raider {
namespace {

/// An object that is left empty goes too.
void erase_path(Json& object, std::string_view path) {
  const std::string_view name = path.substr(0, path.find('.'));
  Json inner = object[name];
  if (inner.is_null()) return;
  if (name.size() < path.size()) erase_path(inner, path.substr(name.size() + 1));
  object.erase(name);
  if (name.size() < path.size()) object.set_if_any(name, inner);
}

/// Objects are merged at every depth, and a null removes its member, as in RFC 7386.
Json patched(Json object, const Json& patch) {
  for (const auto& [name, value] : patch.members()) {
    if (value.is_null())
      object.erase(name);
    else
      object.set(name, value.is_object() && object[name].is_object() ? patched(object[name], value)
                                                                     : value);
  }
  return object;
}

}  // namespace

const Dialect& dialect_of(const Endpoint& endpoint) {
  switch (endpoint.engine.dialect) {
    case DialectName::aki: return aki_dialect;
    case DialectName::anthropic: return anthropic_dialect;
    case DialectName::chat: return chat_dialect;
    case DialectName::gemini: return gemini_dialect;
    case DialectName::ollama: return ollama_dialect;
    case DialectName::responses: return responses_dialect;
    case DialectName::none: break;
  }
  throw Error("a scripted model has no dialect");
}

Usage openai_usage(const Json& usage, const std::string& input, const std::string& output) {
  const Json details = usage[input + "_details"];
  return {.input_tokens = reported(usage[input]).value_or(0),
          .output_tokens = reported(usage[output]).value_or(0),
          .cache_read_tokens = reported(details["cached_tokens"]),
          .cache_write_tokens = reported(details["cache_write_tokens"])};
}

HttpHeaders no_headers(const Endpoint& /*endpoint*/) { return {}; }

std::string unpaged_list_path(const Endpoint& /*endpoint*/, const Json& last) {
  return last.is_null() ? "/models" : "";
}

Body& open_request(Body& body, const Endpoint& endpoint, Json fields) {
  if (!endpoint.engine.fields.empty()) fields.merge(Json::parse(endpoint.engine.fields));
  for (const std::string& path : endpoint.concessions.refused_fields) erase_path(fields, path);
  for (const char* name : {"messages", "input", "contents", "tools", "system", "instructions",
                           "systemInstruction", "stream"})
    if (endpoint.options.extra_body.has(name))
      throw Error("the option 'extra_body' cannot set '{}'", name);
  return body.open(patched(std::move(fields), endpoint.options.extra_body));
}

void set_cache_key(Json& fields, const Endpoint& endpoint, const Conversation& conversation) {
  const std::string_view field = endpoint.engine.cache_key_field;
  if (!endpoint.options.prompt_cache_key.empty()) {
    fields.set(field.empty() ? "prompt_cache_key" : field, endpoint.options.prompt_cache_key);
    return;
  }
  if (field.empty() || endpoint.is_local() || !endpoint.options.prompt_cache.value_or(true) ||
      conversation.messages().empty())
    return;
  // It comes from the start of the prompt, so it is the same after a resume.
  const auto hash = [](const Quoted& text) {
    return std::hash<std::string_view>()(text.json().substr(0, 4 * KiB));
  };
  fields.set(field, fmt::format("raider-{:016x}", (hash(conversation.system()) * 31) +
                                                      hash(conversation.messages().front().text)));
}

std::vector<const Tool*> offered_tools(const Endpoint& endpoint, const Conversation& conversation) {
  std::vector<const Tool*> tools;
  for (const Tool& tool : conversation.tools())
    if (!endpoint.concessions.withdrawn_tools.contains(tool.name.inside())) tools.push_back(&tool);
  return tools;
}

bool alternates_roles(const Endpoint& endpoint) {
  return endpoint.engine.needs_alternating_roles || endpoint.concessions.alternates_roles;
}

// Chat templates do not count a turn with calls, nor its results. Filling in keeps the earlier
// bytes, which joining two messages would not.
std::vector<const Message*> sent_messages(const Endpoint& endpoint,
                                          const Conversation& conversation) {
  static const Message assent{.role = Role::assistant, .text = Quoted("OK.")};
  static const Message prod{.text = Quoted("Go on.")};
  std::vector<const Message*> messages;
  Role last = Role::assistant;
  for (const Message& message : conversation.messages()) {
    if (message.empty()) continue;
    if (message.role == last && alternates_roles(endpoint))
      messages.push_back(last == Role::user ? &assent : &prod);
    messages.push_back(&message);
    last = message.calls.empty() ? message.role : Role::user;
  }
  return messages;
}

const Quoted& portable_id(const Call& call) {
  constexpr std::size_t longest = 40;
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  };
  return call.id.size() <= longest && std::ranges::all_of(call.id.inside(), is_allowed)
             ? call.id
             : call.alias;
}

void write_function_tools(Body& body, const std::vector<const Tool*>& tools) {
  if (tools.empty()) return;
  body << R"(,"tools":[)";
  for (const Tool* tool : tools)
    body.item() << R"({"type":"function","function":{"name":)" << tool->name << R"(,"description":)"
                << tool->description << R"(,"parameters":)" << tool->parameters << "}}";
  body << "]";
}

Body& write_text(Body& body, const Endpoint& endpoint, const Quoted& text,
                 const std::vector<Attachment>& attachments) {
  if (attachments.empty()) return body << text;
  body << "\"" << text.inside();
  for (const Attachment& attachment : attachments)
    if (!endpoint.takes(attachment))
      body << R"(\n[A file of type )" << attachment.media_type.inside()
           << " was attached here, but it cannot be shown to you.]";
  return body << "\"";
}

Attachments taken(const Endpoint& endpoint, const std::vector<Attachment>& attachments) {
  Attachments all;
  for (const Attachment& attachment : attachments)
    if (endpoint.takes(attachment)) all.push_back(&attachment);
  return all;
}

Attachments taken(const Endpoint& endpoint, const std::vector<Call>& calls) {
  Attachments all;
  for (const Call& call : calls)
    std::ranges::copy(taken(endpoint, call.attachments), std::back_inserter(all));
  return all;
}

Body& write_data_url(Body& body, const Attachment& attachment) {
  return body << "\"data:" << attachment.media_type.inside() << ";base64,"
              << attachment.data.inside() << "\"";
}

}  // namespace raider
