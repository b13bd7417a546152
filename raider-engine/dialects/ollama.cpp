// Ollama's own chat, which unlike its OpenAI-style one lets a request set the window.
#include "dialects/dialect.h"

namespace raider {
namespace {

std::string path(const Endpoint& /*endpoint*/) { return "/chat"; }

std::string list_path(const Endpoint& /*endpoint*/, const Json& last) {
  return last.is_null() ? "/tags" : "";
}

void write_content(Body& body, const Endpoint& endpoint, const Quoted& text,
                   const std::vector<Attachment>& attachments) {
  write_text(body << R"(,"content":)", endpoint, text, attachments);
  const Attachments images = taken(endpoint, attachments);
  if (images.empty()) return;
  body << R"(,"images":[)";
  for (const Attachment* image : images) body.item() << image->data;
  body << "]";
}

void write_message(Body& body, const Endpoint& endpoint, const Message& message) {
  body.item() << (message.role == Role::user ? R"({"role":"user")" : R"({"role":"assistant")");
  write_content(body, endpoint, message.text, message.attachments);
  if (endpoint.wrote(message)) body.members(message.reasoning);
  if (!message.calls.empty()) {
    body << R"(,"tool_calls":[)";
    for (const Call& call : message.calls) {
      body.item() << R"({"function":{"name":)" << call.name << R"(,"arguments":)" << call.arguments
                  << "}";
      (call.has_given_id() ? body << R"(,"id":)" << call.id : body) << "}";
    }
    body << "]";
  }
  body << "}";
  for (const Call& call : message.calls) {
    write_content(body << R"(,{"role":"tool","tool_name":)" << call.name, endpoint, call.result,
                  call.attachments);
    (call.has_given_id() ? body << R"(,"tool_call_id":)" << call.id : body) << "}";
  }
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  const EngineOptions& options = endpoint.options;
  Json sampling = Json::object({{"num_ctx", endpoint.facts.window}});
  sampling.set_if_any("num_predict", options.response_size)
      .set_if_any("temperature", options.temperature);
  sampling.set_if_any("seed", options.seed);
  // Left to itself, the server cuts a long prompt and says nothing.
  Json fields = Json::object(
      {{"model", endpoint.model}, {"stream", true}, {"truncate", false}, {"options", sampling}});
  fields.set_if_any("keep_alive", options.keep_alive);
  if (options.wants_json())
    fields.set("format", "json").set_if_any("format", options.response_schema());
  // Only gpt-oss tells the levels apart, and it cannot be turned off.
  if (const Effort effort = endpoint.effort(); !effort.level.empty())
    fields.set("think", contains(endpoint.model, "gpt-oss")
                            ? Json(effort.is_off() ? "low" : effort.level)
                            : Json(effort.is_on()));
  write_function_tools(open_request(body, endpoint, fields), offered_tools(endpoint, conversation));
  body << R"(,"messages":[)";
  if (!conversation.system().empty())
    body << R"({"role":"system","content":)" << conversation.system() << "}";
  for (const Message* message : sent_messages(endpoint, conversation))
    write_message(body, endpoint, *message);
  body << "]}";
}

class OllamaDecoder : public Decoder {
 public:
  using Decoder::Decoder;

  void take(const Json& event) override {
    const Json message = event["message"];
    on_text_(message["content"].text());
    thinking_ += message["thinking"].text();
    on_reasoning_(message["thinking"].text());
    for (const Json& call : message["tool_calls"].items()) {
      const Json arguments = call["function"]["arguments"];
      reply_.calls.push_back({call["id"].text(), call["function"]["name"].text(),
                              arguments.is_string() ? arguments.text() : arguments.dump()});
    }
    if (!event["done"].flag()) return;
    is_complete_ = true;
    const std::string reason = event["done_reason"].text();
    reply_.cut = reason == "length";
    if (!is_among(reason, {"", "stop", "length"})) reply_.stop(reason, Remedy::none);
    reply_.reasoning.set_if_any("thinking", thinking_);
    if (event.has("eval_count") || event.has("prompt_eval_count"))
      reply_.usage = {.input_tokens = reported(event["prompt_eval_count"]).value_or(0),
                      .output_tokens = reported(event["eval_count"]).value_or(0),
                      .cache_read_tokens = reported(event["prompt_eval_cached_count"])};
  }

 private:
  std::string thinking_;
};

}  // namespace

const Dialect ollama_dialect{
    path, list_path, no_headers, write, make_decoder<OllamaDecoder>, Framing::lines};

}  // namespace raider
