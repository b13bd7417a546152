// Anthropic's messages.
#include <algorithm>
#include <cctype>
#include <map>

#include "common/error.h"
#include "dialects/dialect.h"
#include "endpoint.h"

namespace raider {
namespace {

/// The field is required, and every current model allows this much.
constexpr std::int64_t default_output_limit = 32000;

std::string path(const Endpoint& endpoint) {
  return endpoint.url.ends_with("/v1") ? "/messages" : "/v1/messages";
}

HttpHeaders headers(const Endpoint& endpoint) {
  HttpHeaders all{{"anthropic-version", "2023-06-01"}};
  if (!endpoint.key.empty()) all.emplace_back("x-api-key", endpoint.key);
  return all;
}

/// An id from another provider may hold characters that are refused here.
Body& write_id(Body& body, const Quoted& id) {
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  };
  const std::string_view inner = id.json().substr(1, id.json().size() - 2);
  if (std::ranges::all_of(inner, is_allowed)) return body << id;
  std::string spelled = "\"";
  for (const unsigned char c : inner)
    spelled += is_allowed(c) ? std::string(1, c) : fmt::format("-{:02x}", c);
  return body << spelled + '"';
}

void write_results(Body& body, const std::vector<Call>& calls) {
  body << R"(,{"role":"user","content":[)";
  for (const Call& call : calls) {
    write_id(body.item() << R"({"type":"tool_result","tool_use_id":)", call.id);
    if (!call.result.empty()) body << R"(,"content":)" << call.result;
    body << (call.failed && !call.result.empty() ? R"(,"is_error":true})" : "}");
  }
  body << "]}";
}

void write_message(Body& body, const Endpoint& endpoint, const Message& message) {
  body.item() << (message.role == Role::user ? R"({"role":"user","content":[)"
                                             : R"({"role":"assistant","content":[)");
  const std::string_view blocks = message.reasoning_for(endpoint.engine.name, endpoint.model);
  if (blocks.starts_with("[{")) body << blocks.substr(1, blocks.size() - 2);
  if (!message.text.empty()) body.item() << R"({"type":"text","text":)" << message.text << "}";
  for (const Call& call : message.calls)
    write_id(body.item() << R"({"type":"tool_use","id":)", call.id)
        << R"(,"name":)" << call.name << R"(,"input":)" << call.arguments << "}";
  body << "]}";
  if (!message.calls.empty()) write_results(body, message.calls);
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  Json fields = Json::object({{"model", endpoint.model}, {"stream", true}});
  fields.set(endpoint.engine.output_limit_field,
             endpoint.output_limit.value_or(default_output_limit));
  fields.set_if_any("temperature", endpoint.temperature);
  // At the top level it marks the last block, so no earlier message has to change.
  if (endpoint.engine.caches_on_request)
    fields.set("cache_control", Json::object({{"type", "ephemeral"}}));
  body.open(fields);
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[)";
    for (const Tool& tool : conversation.tools())
      body.item() << R"({"name":)" << tool.name << R"(,"description":)" << tool.description
                  << R"(,"input_schema":)" << tool.parameters << "}";
    body << "]";
  }
  if (!conversation.system().empty()) body << R"(,"system":)" << conversation.system();
  body << R"(,"messages":[)";
  for (const Message& message : conversation.messages())
    if (!message.empty()) write_message(body, endpoint, message);
  body << "]}";
}

Usage usage_of(const Json& usage) {
  const auto read = reported(usage["cache_read_input_tokens"]);
  const auto written = reported(usage["cache_creation_input_tokens"]);
  return {.input_tokens = usage["input_tokens"].integer() + read.value_or(0) + written.value_or(0),
          .output_tokens = usage["output_tokens"].integer(),
          .cache_read_tokens = read,
          .cache_write_tokens = written};
}

class AnthropicDecoder : public Decoder {
 public:
  explicit AnthropicDecoder(TextHandler on_text) : on_text_(std::move(on_text)) {}

  void take(const Json& event) override {
    const Json type = event["type"];
    if (type == "content_block_start") {
      Block& block = blocks_[event["index"].integer()];
      block.start = event["content_block"];
      extend(block, block.start);
    } else if (type == "content_block_delta") {
      extend(blocks_[event["index"].integer()], event["delta"]);
    } else if (type == "message_start") {
      count(event["message"]["usage"]);
    } else if (type == "message_delta") {
      count(event["usage"]);
      if (event["delta"].has("stop_reason")) stop_reason_ = event["delta"]["stop_reason"].text();
    } else if (type == "message_stop") {
      stopped_ = true;
    }
  }

  [[nodiscard]] bool is_complete() const override { return stopped_; }

  Reply finish() override {
    if (stop_reason_ == "refusal") throw Error("the model refused to answer");
    reply_.cut =
        is_among(stop_reason_, {"max_tokens", "model_context_window_exceeded", "pause_turn"});
    if (!usage_.empty()) reply_.usage = usage_of(usage_);
    for (auto& [index, block] : blocks_) {
      const Json type = block.start["type"];
      if (type == "tool_use") {
        // Some compatible servers put the whole input into the start event.
        if (block.content.empty()) block.content = block.start["input"].dump();
        reply_.calls.push_back(
            {block.start["id"].text(), block.start["name"].text(), std::move(block.content)});
      } else if (type == "thinking" && !block.signature.empty()) {
        reply_.reasoning.push(Json::object(
            {{"type", type}, {"thinking", block.content}, {"signature", block.signature}}));
      } else if (type == "redacted_thinking") {
        reply_.reasoning.push(block.start);
      }
    }
    return std::move(reply_);
  }

 private:
  struct Block {
    Json start;
    /// The thinking, or a call's input.
    std::string content;
    std::string signature;
  };

  void extend(Block& block, const Json& part) {
    block.content += part["thinking"].text();
    block.content += part["partial_json"].text();
    block.signature += part["signature"].text();
    const Json text = part["text"];
    if (text.text().empty()) return;
    reply_.text += text.text();
    on_text_(text.text());
  }

  void count(const Json& usage) {
    for (const auto& [name, value] : usage.members())
      if (value.is_number()) usage_.set(name, value);
  }

  TextHandler on_text_;
  Reply reply_;
  std::map<std::int64_t, Block> blocks_;
  Json usage_;
  std::string stop_reason_;
  bool stopped_ = false;
};

std::unique_ptr<Decoder> decoder(TextHandler on_text) {
  return std::make_unique<AnthropicDecoder>(std::move(on_text));
}

}  // namespace

const Dialect anthropic_dialect{path, headers, write, decoder};

}  // namespace raider
