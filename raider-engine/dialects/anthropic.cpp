// Anthropic's messages.
#include <map>

#include "dialects/dialect.h"

namespace raider {
namespace {

/// The field is required, and every current model allows this much.
constexpr std::int64_t assumed_output_cap = 32000;

std::string path(const Endpoint& /*endpoint*/) { return "/messages"; }

std::string list_path(const Endpoint& /*endpoint*/, const Json& last) {
  if (last.is_null()) return "/models?limit=1000";
  return last["has_more"].flag()
             ? "/models?limit=1000&after_id=" + url_escaped(last["last_id"].text())
             : "";
}

HttpHeaders headers(const Endpoint& endpoint) {
  HttpHeaders all{{"anthropic-version", endpoint.options.api_version}};
  if (!endpoint.key.empty()) all.emplace_back("x-api-key", endpoint.key);
  return all;
}

/// Blocks of a list: the text, which must not be empty, and the attachments.
void write_blocks(Body& body, const Endpoint& endpoint, const Quoted& text,
                  const std::vector<Attachment>& attachments) {
  const Attachments shown = taken(endpoint, attachments);
  if (!text.empty() || shown.size() < attachments.size())
    write_text(body.item() << R"({"type":"text","text":)", endpoint, text, attachments) << "}";
  for (const Attachment* file : shown)
    body.item() << (file->is_pdf() ? R"({"type":"document")" : R"({"type":"image")")
                << R"(,"source":{"type":"base64","media_type":)" << file->media_type
                << R"(,"data":)" << file->data << "}}";
}

void write_results(Body& body, const Endpoint& endpoint, const std::vector<Call>& calls) {
  body << R"(,{"role":"user","content":[)";
  for (const Call& call : calls) {
    body.item() << R"({"type":"tool_result","tool_use_id":)" << portable_id(call);
    if (!call.attachments.empty()) {
      write_blocks(body << R"(,"content":[)", endpoint, call.result, call.attachments);
      body << "]";
    } else if (!call.result.empty()) {
      body << R"(,"content":)" << call.result;
    }
    body << (call.failed && !call.result.empty() ? R"(,"is_error":true})" : "}");
  }
  body << "]}";
}

void write_message(Body& body, const Endpoint& endpoint, const Message& message) {
  body.item() << (message.role == Role::user ? R"({"role":"user","content":[)"
                                             : R"({"role":"assistant","content":[)");
  if (endpoint.wrote(message)) body.items(message.reasoning);
  write_blocks(body, endpoint, message.text, message.attachments);
  for (const Call& call : message.calls) {
    if (endpoint.wrote(message)) body.items(call.before);
    body.item() << R"({"type":"tool_use","id":)" << portable_id(call) << R"(,"name":)" << call.name
                << R"(,"input":)" << call.arguments << "}";
  }
  body << "]}";
  if (!message.calls.empty()) write_results(body, endpoint, message.calls);
}

Json thinking(const EngineOptions& options) {
  if (options.thinking_budget > 0)
    return Json::object({{"type", "enabled"}, {"budget_tokens", options.thinking_budget}});
  return options.thinking.empty() ? Json() : Json::object({{"type", options.thinking}});
}

Json fields(const Endpoint& endpoint, bool has_tools) {
  const EngineOptions& options = endpoint.options;
  // Some servers refuse a limit that, with the prompt, could outgrow the window.
  const std::int64_t cap = std::min(endpoint.facts.output_cap.value_or(assumed_output_cap),
                                    std::max<std::int64_t>(endpoint.facts.window / 5, 4096) +
                                        options.thinking_budget.value_or(0));
  Json all = Json::object({{"model", endpoint.model},
                           {"stream", true},
                           {"max_tokens", options.response_size.value_or(cap)}});
  all.set_if_any("temperature", options.temperature).set_if_any("thinking", thinking(options));
  all.set_if_any("inference_geo", options.inference_geo);
  // At the top level it marks the last block, so no earlier message has to change.
  all.set_if_any("cache_control", endpoint.cache_control());
  Json output;
  output.set_if_any("effort", options.reasoning_effort);
  if (const Json schema = options.response_schema(); !schema.is_null())
    output.set("format", Json::object({{"type", "json_schema"}, {"schema", schema}}));
  if (has_tools && options.parallel_tool_use)
    all.set("tool_choice",
            Json::object(
                {{"type", "auto"}, {"disable_parallel_tool_use", !*options.parallel_tool_use}}));
  return all.set_if_any("output_config", output);
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  body.open(fields(endpoint, !conversation.tools().empty()));
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[)";
    for (const Tool& tool : conversation.tools())
      body.item() << R"({"name":)" << tool.name << R"(,"description":)" << tool.description
                  << R"(,"input_schema":)" << tool.parameters << "}";
    body << "]";
  }
  if (!conversation.system().empty()) {
    body << R"(,"system":[{"type":"text","text":)" << conversation.system();
    // A mark of its own, which the next conversation can use too.
    if (const Json control = endpoint.cache_control(); !control.is_null())
      body << R"(,"cache_control":)" << control.dump();
    body << "}]";
  }
  body << R"(,"messages":[)";
  for (const Message& message : conversation.messages())
    if (!message.empty()) write_message(body, endpoint, message);
  body << "]}";
}

Usage usage_of(const Json& usage, const Endpoint& endpoint) {
  const auto read = reported(usage["cache_read_input_tokens"]);
  const auto written = reported(usage["cache_creation_input_tokens"]);
  const bool counts_reads =
      contains(endpoint.url, "//aki.io/") || contains(endpoint.url, ".aki.io/");
  return {.input_tokens = reported(usage["input_tokens"]).value_or(0) +
                          (counts_reads ? 0 : read.value_or(0)) + written.value_or(0),
          .output_tokens = reported(usage["output_tokens"]).value_or(0),
          .cache_read_tokens = read,
          .cache_write_tokens = written};
}

class AnthropicDecoder : public Decoder {
 public:
  using Decoder::Decoder;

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
      is_complete_ = true;
    }
  }

  Reply finish() override {
    if (stop_reason_ == "refusal") reply_.refusal = "the model refused to answer";
    reply_.cut =
        is_among(stop_reason_, {"max_tokens", "model_context_window_exceeded", "pause_turn"});
    if (!usage_.empty()) reply_.usage = usage_of(usage_, endpoint_);
    // Thinking goes back in front of the block that followed it.
    Json thoughts;
    bool has_text = false;
    for (auto& [index, block] : blocks_) {
      const Json type = block.start["type"];
      if (type == "tool_use") {
        // Some compatible servers put the whole input into the start event.
        if (block.content.empty()) block.content = block.start["input"].dump();
        if (reply_.calls.empty() && !has_text) reply_.reasoning = std::exchange(thoughts, {});
        reply_.calls.push_back({.id = block.start["id"].text(),
                                .name = block.start["name"].text(),
                                .arguments = std::move(block.content),
                                .before = std::exchange(thoughts, {})});
      } else if (type == "thinking" && !block.signature.empty()) {
        thoughts.push(Json::object(
            {{"type", type}, {"thinking", block.content}, {"signature", block.signature}}));
      } else if (type == "redacted_thinking") {
        thoughts.push(block.start);
      } else if (type == "text" && reply_.calls.empty()) {
        for (const Json& thought : std::exchange(thoughts, {}).items())
          reply_.reasoning.push(thought);
        has_text = true;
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
    on_text_(part["text"].text());
  }

  void count(const Json& usage) {
    for (const auto& [name, value] : usage.members())
      if (value.is_number()) usage_.set(name, value);
  }

  std::map<std::int64_t, Block> blocks_;
  Json usage_;
  std::string stop_reason_;
};

}  // namespace

const Dialect anthropic_dialect{path, list_path, headers, write, make_decoder<AnthropicDecoder>};

}  // namespace raider
