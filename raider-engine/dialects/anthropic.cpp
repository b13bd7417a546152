// Anthropic's messages.
#include <map>

#include "dialects/dialect.h"

namespace raider {
namespace {

/// The field is required, and every current model allows this much.
constexpr std::int64_t assumed_output_cap = 32000;

/// The least that thinking by budget takes.
constexpr std::int64_t smallest_budget = 1024;

/// Vertex has the model in the path, and the version in the body.
bool is_vertex(const Endpoint& endpoint) { return !endpoint.engine.path.empty(); }

/// Gateways and older models know only the first version. The clouds get what their SDKs send.
std::string api_version(const Endpoint& endpoint) {
  if (!endpoint.options.api_version.empty()) return endpoint.options.api_version;
  return endpoint.engine.is_cloud_copy ? "2026-10-21" : "2023-06-01";
}

std::string path(const Endpoint& endpoint) {
  return is_vertex(endpoint) ? endpoint.filled(endpoint.engine.path) : "/messages";
}

std::string list_path(const Endpoint& /*endpoint*/, const Json& last) {
  if (last.is_null()) return "/models?limit=1000";
  return last["has_more"].flag()
             ? "/models?limit=1000&after_id=" + percent_encode(last["last_id"].text())
             : "";
}

/// Whether the server is asked to drop thinking that no longer fits, rather than refuse the
/// request.
bool lets_thinking_go(const Endpoint& endpoint) {
  return endpoint.facts.binds_thinking && !endpoint.engine.is_cloud_copy &&
         endpoint.allows("thinking.block_binding");
}

HttpHeaders headers(const Endpoint& endpoint) {
  if (is_vertex(endpoint)) return {};
  HttpHeaders all{{"anthropic-version", api_version(endpoint)}};
  if (lets_thinking_go(endpoint))
    all.emplace_back("anthropic-beta", "thinking-binding-controls-2026-08-01");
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
  static const Quoted files_of_failure("A failed call above came with these files.");
  body << R"(,{"role":"user","content":[)";
  for (const Call& call : calls) {
    body.item() << R"({"type":"tool_result","tool_use_id":)" << portable_id(call);
    if (!call.attachments.empty() && !call.failed) {
      write_blocks(body << R"(,"content":[)", endpoint, call.result, call.attachments);
      body << "]";
    } else if (!call.result.empty()) {
      body << R"(,"content":)" << call.result;
    }
    body << (call.failed && !call.result.empty() ? R"(,"is_error":true})" : "}");
  }
  // An error result may hold only text.
  for (const Call& call : calls)
    if (call.failed && !call.attachments.empty())
      write_blocks(body, endpoint, files_of_failure, call.attachments);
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

/// Thinking and a temperature exclude each other, so the one that the user set wins.
Effort effort_of(const Endpoint& endpoint) {
  const EngineOptions& options = endpoint.options;
  if (options.temperature && options.effort.empty() && !options.thinking_budget) return {};
  Effort effort = endpoint.effort();
  if (effort.budget > 0 && options.response_size && !options.thinking_budget)
    effort.budget = std::min(*effort.budget, *options.response_size / 2);
  return effort.budget && effort.budget < smallest_budget ? Effort{.level = "off"} : effort;
}

Json thinking(const Endpoint& endpoint, const Effort& effort) {
  std::string type = endpoint.options.thinking;
  if (effort.is_off()) type = "disabled";
  if (effort.is_on() && (type.empty() || effort.budget))
    type = effort.budget ? "enabled" : "adaptive";
  Json all;
  all.set_if_any("type", type).set_if_any("budget_tokens", effort.budget);
  if (type != "adaptive") return all;
  if (lets_thinking_go(endpoint))
    all.set("block_binding", Json::object({{"prefix_mismatch_behavior", "drop_block"}}));
  return all.set("display", "summarized");
}

/// At the top level `cache_control` marks the last block, so no earlier message has to change.
bool takes_top_level_mark(const Endpoint& endpoint) {
  return !endpoint.engine.is_cloud_copy && endpoint.allows("cache_control");
}

Json fields(const Endpoint& endpoint, bool has_tools) {
  const EngineOptions& options = endpoint.options;
  const Effort effort = effort_of(endpoint);
  // Some servers refuse a limit that, with the prompt, could outgrow the window.
  const std::int64_t cap =
      std::min(endpoint.facts.output_cap.value_or(assumed_output_cap),
               std::max<std::int64_t>(endpoint.facts.window / 5, 4096) + effort.budget.value_or(0));
  Json all = Json::object({{"stream", true}, {"max_tokens", options.response_size.value_or(cap)}});
  if (is_vertex(endpoint))
    all.set("anthropic_version", api_version(endpoint));
  else
    all.set("model", endpoint.model);
  all.set_if_any("temperature", options.temperature)
      .set_if_any("thinking", thinking(endpoint, effort));
  all.set_if_any("inference_geo", options.inference_geo);
  if (takes_top_level_mark(endpoint)) all.set_if_any("cache_control", endpoint.cache_control());
  Json output;
  if (effort.is_on() && !endpoint.facts.takes_budget && (!effort.budget || !options.effort.empty()))
    output.set("effort", effort.level);
  if (const Json schema = options.response_schema(); !schema.is_null())
    output.set("format", Json::object({{"type", "json_schema"}, {"schema", schema}}));
  if (has_tools && options.parallel_tool_use)
    all.set("tool_choice",
            Json::object(
                {{"type", "auto"}, {"disable_parallel_tool_use", !*options.parallel_tool_use}}));
  return all.set_if_any("output_config", output);
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  open_request(body, endpoint, fields(endpoint, !conversation.tools().empty()));
  const Json control =
      endpoint.allows("messages.cache_control") ? endpoint.cache_control() : Json();
  // Otherwise a long call is held back until its end, and the wait looks like a dead connection.
  const bool is_eager =
      contains(endpoint.model, "claude") && endpoint.allows("tools.eager_input_streaming");
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[)";
    for (const Tool* tool : offered_tools(endpoint, conversation))
      body.item() << R"({"name":)" << tool->name << R"(,"description":)" << tool->description
                  << R"(,"input_schema":)" << tool->parameters
                  << (is_eager ? R"(,"eager_input_streaming":true})" : "}");
    body << "]";
  }
  if (!conversation.system().empty()) {
    body << R"(,"system":[{"type":"text","text":)" << conversation.system();
    // A mark of its own, which the next conversation can use too.
    if (!control.is_null()) body << R"(,"cache_control":)" << control.dump();
    body << "}]";
  }
  body << R"(,"messages":[)";
  for (const Message* message : sent_messages(endpoint, conversation))
    write_message(body, endpoint, *message);
  if (!control.is_null() && !takes_top_level_mark(endpoint) && conversation.awaits_model())
    body.insert_member(3, R"("cache_control":)" + control.dump());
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
      if (event["delta"].has("stop_reason")) stop(event["delta"]);
    } else if (type == "message_stop") {
      is_complete_ = true;
    }
  }

  Reply finish() override {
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
    on_reasoning_(part["thinking"].text());
    on_text_(part["text"].text());
  }

  void stop(const Json& delta) {
    const std::string reason = delta["stop_reason"].text();
    reply_.cut = is_among(reason, {"max_tokens", "model_context_window_exceeded", "pause_turn"});
    if (reason == "refusal") {
      std::string words = "the model refused to answer";
      for (const char* name : {"category", "explanation"})
        if (const Json detail = delta["stop_details"][name]; detail.is_string())
          words += ": " + detail.text();
      reply_.stop(words, Remedy::other_model);
    } else if (is_among(reason, {"schema_enforcement_failed", "server_timeout"})) {
      reply_.stop(reason, Remedy::retry);
    } else if (!reply_.cut && !is_among(reason, {"end_turn", "tool_use", "stop_sequence"})) {
      reply_.stop(reason, Remedy::none);
    }
  }

  void count(const Json& usage) {
    for (const auto& [name, value] : usage.members())
      if (value.is_number()) usage_.set(name, value);
  }

  std::map<std::int64_t, Block> blocks_;
  Json usage_;
};

}  // namespace

const Dialect anthropic_dialect{path, list_path, headers, write, make_decoder<AnthropicDecoder>};

}  // namespace raider
