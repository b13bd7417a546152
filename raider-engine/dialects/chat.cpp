// OpenAI's chat completions, which most other providers and local servers speak too.
#include <algorithm>
#include <map>

#include "common/error.h"
#include "dialects/dialect.h"
#include "endpoint.h"

namespace raider {
namespace {

std::string path(const Endpoint& /*endpoint*/) { return "/chat/completions"; }

HttpHeaders headers(const Endpoint& endpoint) {
  if (endpoint.key.empty()) return {};
  return {{"Authorization", "Bearer " + endpoint.key}};
}

void write_turn(Body& body, const Message& turn) {
  body.item() << R"({"role":"assistant","content":)"
              << (turn.text.empty() ? "null" : turn.text.json());
  if (!turn.calls.empty()) {
    body << R"(,"tool_calls":[)";
    for (const Call& call : turn.calls)
      body.item() << R"({"type":"function","id":)" << call.id << R"(,"function":{"name":)"
                  << call.name << R"(,"arguments":)" << call.quoted_arguments << "}}";
    body << "]";
  }
  body << "}";
  for (const Call& call : turn.calls)
    body << R"(,{"role":"tool","tool_call_id":)" << call.id << R"(,"content":)" << call.result
         << "}";
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  Json fields = Json::object({{"model", endpoint.model},
                              {"stream", true},
                              {"stream_options", Json::object({{"include_usage", true}})}});
  fields.set_if_any(endpoint.engine.output_limit_field, endpoint.output_limit);
  fields.set_if_any("temperature", endpoint.temperature);
  body.open(fields);
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[)";
    for (const Tool& tool : conversation.tools())
      body.item() << R"({"type":"function","function":{"name":)" << tool.name
                  << R"(,"description":)" << tool.description << R"(,"parameters":)"
                  << tool.parameters << "}}";
    body << "]";
  }
  body << R"(,"messages":[)";
  if (!conversation.system().empty())
    body << R"({"role":"system","content":)" << conversation.system() << "}";
  for (const Message& message : conversation.messages()) {
    if (message.empty()) continue;
    if (message.role == Role::assistant)
      write_turn(body, message);
    else
      body.item() << R"({"role":"user","content":)" << message.text << "}";
  }
  body << "]}";
}

Usage usage_of(const Json& usage) {
  const Json details = usage["prompt_tokens_details"];
  Usage counts{.input_tokens = usage["prompt_tokens"].integer(),
               .output_tokens = usage["completion_tokens"].integer(),
               .cache_read_tokens = reported(details["cached_tokens"]),
               .cache_write_tokens = reported(details["cache_write_tokens"])};
  for (const char* name : {"prompt_cache_hit_tokens", "num_cached_tokens"})
    if (!counts.cache_read_tokens) counts.cache_read_tokens = reported(usage[name]);
  return counts;
}

class ChatDecoder : public Decoder {
 public:
  explicit ChatDecoder(TextHandler on_text) : on_text_(std::move(on_text)) {}

  void take(const Json& event) override {
    for (const Json& usage : {event["x_groq"]["usage"], event["usage"]})
      if (usage.has("prompt_tokens")) reply_.usage = usage_of(usage);
    const Json choice = event["choices"].item(0);
    const Json delta = choice["delta"];
    add_text(delta["content"].text());
    for (const Json& part : delta["content"].items())
      if (part["type"] == "text") add_text(part["text"].text());
    add_text(delta["refusal"].text());
    for (const Json& fragment : delta["tool_calls"].items()) add_fragment(fragment);
    if (!choice["finish_reason"].text().empty()) finish_reason_ = choice["finish_reason"].text();
    for (const char* field : {"finish_reason", "native_finish_reason"})
      if (is_among(lower_case(choice[field].text()),
                   {"length", "model_length", "max_tokens", "max_output_tokens"}))
        reply_.cut = true;
  }

  [[nodiscard]] bool is_complete() const override { return !finish_reason_.empty(); }

  Reply finish() override {
    if (is_among(finish_reason_, {"content_filter", "error", "insufficient_system_resource"}))
      throw Error("the provider stopped the reply ({})", finish_reason_);
    return std::move(reply_);
  }

 private:
  void add_text(const std::string& text) {
    if (text.empty()) return;
    reply_.text += text;
    on_text_(text);
  }

  void add_fragment(const Json& fragment) {
    const Json function = fragment["function"];
    RequestedCall& call = call_of(fragment);
    if (call.id.empty()) call.id = fragment["id"].text();
    if (call.name.empty()) call.name = function["name"].text();
    const Json arguments = function["arguments"];
    call.arguments += arguments.is_object() ? arguments.dump() : arguments.text();
  }

  /// Some servers give every call the same index, and some give none.
  RequestedCall& call_of(const Json& fragment) {
    auto& calls = reply_.calls;
    const std::string id = fragment["id"].text();
    const std::int64_t index = fragment["index"].integer(-1);
    const auto known = by_index_.find(index);
    if (known != by_index_.end()) {
      RequestedCall& call = calls[known->second];
      const bool is_same = id.empty() ? index >= 0 : call.id.empty() || call.id == id;
      if (is_same) return call;
    }
    if (id.empty() && fragment["function"]["name"].text().empty() && !calls.empty())
      return calls.back();
    by_index_[index] = calls.size();
    return calls.emplace_back();
  }

  TextHandler on_text_;
  Reply reply_;
  std::map<std::int64_t, std::size_t> by_index_;
  std::string finish_reason_;
};

std::unique_ptr<Decoder> decoder(TextHandler on_text) {
  return std::make_unique<ChatDecoder>(std::move(on_text));
}

}  // namespace

const Dialect chat_dialect{path, headers, write, decoder};

}  // namespace raider
