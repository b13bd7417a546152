#include "dialects/dialect.h"

#include <cctype>

#include "common/os/error.h"

namespace raider {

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

HttpHeaders bearer_headers(const Endpoint& endpoint) {
  if (endpoint.key.empty()) return {};
  return {{"Authorization", "Bearer " + endpoint.key}};
}

std::string unpaged_list_path(const Endpoint& /*endpoint*/, const Json& last) {
  return last.is_null() ? "/models" : "";
}

std::string url_escaped(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    const bool is_plain = std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
    escaped += is_plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return escaped;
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

void write_function_tools(Body& body, const std::vector<Tool>& tools) {
  if (tools.empty()) return;
  body << R"(,"tools":[)";
  for (const Tool& tool : tools)
    body.item() << R"({"type":"function","function":{"name":)" << tool.name << R"(,"description":)"
                << tool.description << R"(,"parameters":)" << tool.parameters << "}}";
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
