// Google's generateContent.
#include <cctype>

#include "dialects/dialect.h"

namespace raider {
namespace {

/// Goes in front of a name that starts with something other than a letter or "_".
constexpr std::string_view name_prefix = "tool__";
/// What Google asks for on a call that none of its models signed.
constexpr const char* unsigned_call = R"(,"thoughtSignature":"skip_thought_signature_validator")";

bool needs_prefix(std::string_view name) {
  return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) == 0 && name[0] != '_';
}

std::string model_of(const Endpoint& endpoint) {
  return endpoint.model.substr(endpoint.model.starts_with("models/") ? 7 : 0);
}

std::string path(const Endpoint& endpoint) {
  return "/models/" + percent_encode(model_of(endpoint)) + ":streamGenerateContent?alt=sse";
}

std::string list_path(const Endpoint& /*endpoint*/, const Json& last) {
  if (last.is_null()) return "/models?pageSize=1000";
  const std::string token = last["nextPageToken"].text();
  return token.empty() ? "" : "/models?pageSize=1000&pageToken=" + percent_encode(token);
}

Body& write_name(Body& body, const Quoted& name) {
  return body << R"("name":")" << (needs_prefix(name.inside()) ? name_prefix : "") << name.inside()
              << "\"";
}

/// An id goes back only where the model gave one.
Body& write_head(Body& body, const Call& call, bool is_own) {
  if (is_own && call.has_given_id()) body << R"("id":)" << call.id << ",";
  return write_name(body, call.name);
}

void write_files(Body& body, const Attachments& files) {
  for (const Attachment* file : files)
    body.item() << R"({"inlineData":{"mimeType":)" << file->media_type << R"(,"data":)"
                << file->data << "}}";
}

void write_results(Body& body, const Endpoint& endpoint, const Message& turn) {
  const bool takes_parts =
      !contains(endpoint.model, "gemini-2") && !contains(endpoint.model, "gemma");
  body << R"(,{"role":"user","parts":[)";
  for (const Call& call : turn.calls) {
    write_head(body.item() << R"({"functionResponse":{)", call, endpoint.wrote(turn))
        << (call.failed ? R"(,"response":{"error":)" : R"(,"response":{"output":)");
    write_text(body, endpoint, call.result, call.attachments) << "}";
    if (const Attachments files = taken(endpoint, call.attachments);
        takes_parts && !files.empty()) {
      write_files(body << R"(,"parts":[)", files);
      body << "]";
    }
    body << "}}";
  }
  if (const Attachments files = taken(endpoint, turn.calls); !takes_parts && !files.empty())
    write_files(body << R"(]},{"role":"user","parts":[{"text":)" << results_attached << "}", files);
  body << "]}";
}

void write_message(Body& body, const Endpoint& endpoint, const Message& message) {
  const bool is_own = endpoint.wrote(message);
  const std::string_view signature = is_own ? message.reasoning : std::string_view();
  body.item() << (message.role == Role::user ? R"({"role":"user","parts":[)"
                                             : R"({"role":"model","parts":[)");
  if (!message.text.empty() || !signature.empty())
    write_text(body << R"({"text":)", endpoint, message.text, message.attachments)
            .members(signature)
        << "}";
  write_files(body, taken(endpoint, message.attachments));
  for (const Call& call : message.calls) {
    write_head(body.item() << R"({"functionCall":{)", call, is_own)
        << R"(,"args":)" << call.arguments << "}";
    if (is_own) body.members(call.extra);
    body << (!is_own && &call == message.calls.data() ? unsigned_call : "") << "}";
  }
  body << "]}";
  if (!message.calls.empty()) write_results(body, endpoint, message);
}

Json generation_config(const Endpoint& endpoint) {
  const EngineOptions& options = endpoint.options;
  const Effort effort = endpoint.effort();
  Json thinking;
  if (effort.budget || effort.is_off())
    thinking.set("thinkingBudget", effort.budget.value_or(0));
  else
    thinking.set_if_any("thinkingLevel", upper_case(effort.level));
  thinking.set_if_any("includeThoughts", effort.is_on());
  Json config = Json::object();
  config.set_if_any("maxOutputTokens", options.response_size)
      .set_if_any("temperature", options.temperature);
  if (options.wants_json()) config.set("responseMimeType", "application/json");
  return config.set_if_any("responseJsonSchema", options.response_schema())
      .set_if_any("thinkingConfig", thinking);
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  open_request(body, endpoint, Json::object({{"generationConfig", generation_config(endpoint)}}));
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[{"functionDeclarations":[)";
    for (const Tool* tool : offered_tools(endpoint, conversation))
      write_name(body.item() << "{", tool->name)
          << R"(,"description":)" << tool->description << R"(,"parametersJsonSchema":)"
          << tool->parameters << "}";
    body << "]}]";
  }
  if (!conversation.system().empty())
    body << R"(,"systemInstruction":{"parts":[{"text":)" << conversation.system() << "}]}";
  body << R"(,"contents":[)";
  for (const Message* message : sent_messages(endpoint, conversation))
    write_message(body, endpoint, *message);
  body << "]}";
}

class GeminiDecoder : public Decoder {
 public:
  using Decoder::Decoder;

  void take(const Json& event) override {
    if (const Json usage = event["usageMetadata"]; usage.has("promptTokenCount"))
      reply_.usage = {.input_tokens = reported(usage["promptTokenCount"]).value_or(0),
                      .output_tokens = reported(usage["candidatesTokenCount"]).value_or(0) +
                                       reported(usage["thoughtsTokenCount"]).value_or(0),
                      .cache_read_tokens = reported(usage["cachedContentTokenCount"])};
    const Json candidate = event["candidates"].item(0);
    for (const Json& part : candidate["content"]["parts"].items()) take_part(part);
    const std::string reason =
        candidate["finishReason"].text() + event["promptFeedback"]["blockReason"].text();
    if (reason.empty() || reason == "FINISH_REASON_UNSPECIFIED") return;
    is_complete_ = true;
    reply_.cut = reason == "MAX_TOKENS" || reason == "CONTINUATION";
    if (is_among(reason, {"MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE", "UNEXPECTED_TOOL_CALL"}))
      reply_.stop(reason, Remedy::retry);
    else if (!reply_.cut && reason != "STOP")
      reply_.stop(reason, Remedy::other_model);
  }

 private:
  void take_part(const Json& part) {
    const Json call = part["functionCall"];
    if (call.is_null()) {
      reply_.reasoning.set_if_any("thoughtSignature", part["thoughtSignature"]);
      (part["thought"].flag() ? on_reasoning_ : on_text_)(part["text"].text());
      return;
    }
    std::string name = call["name"].text();
    if (name.starts_with(name_prefix) && needs_prefix(name.substr(name_prefix.size())))
      name.erase(0, name_prefix.size());
    reply_.calls.push_back({call["id"].text(), name, call["args"].dump()});
    reply_.calls.back().extra.set_if_any("thoughtSignature", part["thoughtSignature"]);
  }
};

}  // namespace

const Dialect gemini_dialect{path, list_path, no_headers, write, make_decoder<GeminiDecoder>};

}  // namespace raider
