// OpenAI's chat completions, which most other providers and local servers speak too.
#include <cctype>
#include <cstdlib>
#include <map>

#include "dialects/dialect.h"

namespace raider {
namespace {

std::string path(const Endpoint& /*endpoint*/) { return "/chat/completions"; }

const Quoted& id_of(const Call& call, const Endpoint& endpoint, bool is_own) {
  if (!endpoint.engine.needs_short_ids) return is_own ? call.id : portable_id(call);
  const bool is_short =
      call.id.size() == call.alias.size() &&
      std::ranges::all_of(call.id.inside(), [](unsigned char c) { return std::isalnum(c) != 0; });
  return is_short ? call.id : call.alias;
}

/// Closes a user's message whose list of parts is open.
void write_files(Body& body, const Attachments& files) {
  for (const Attachment* file : files)
    write_data_url(
        body << (file->is_pdf() ? R"(,{"type":"file","file":{"filename":"file.pdf","file_data":)"
                                : R"(,{"type":"image_url","image_url":{"url":)"),
        *file)
        << "}}";
  body << "]}";
}

void write_user(Body& body, const Endpoint& endpoint, const Message& message) {
  const Attachments files = taken(endpoint, message.attachments);
  body.item() << R"({"role":"user","content":)"
              << (files.empty() ? "" : R"([{"type":"text","text":)");
  write_text(body, endpoint, message.text, message.attachments) << "}";
  if (!files.empty()) write_files(body, files);
}

void write_turn(Body& body, const Endpoint& endpoint, const Message& turn) {
  const bool is_own = endpoint.wrote(turn);
  body.item() << R"({"role":"assistant","content":)"
              << (turn.text.empty() ? "null" : turn.text.json());
  if (is_own && !turn.reasoning.empty())
    body.members(turn.reasoning);
  else if (endpoint.engine.reasoning == ChatReasoning::required)
    body << R"(,"reasoning_content":"")";
  if (!turn.calls.empty()) {
    body << R"(,"tool_calls":[)";
    for (const Call& call : turn.calls) {
      body.item() << R"({"type":"function","id":)" << id_of(call, endpoint, is_own)
                  << R"(,"function":{"name":)" << call.name << R"(,"arguments":)"
                  << call.quoted_arguments << "}";
      (is_own ? body.members(call.extra) : body) << "}";
    }
    body << "]";
  }
  body << "}";
  for (const Call& call : turn.calls) {
    body << R"(,{"role":"tool","tool_call_id":)" << id_of(call, endpoint, is_own)
         << R"(,"content":)";
    write_text(body, endpoint, call.result, call.attachments) << "}";
  }
}

void write_messages(Body& body, const Endpoint& endpoint, const Messages& messages) {
  bool follows_results = false;
  const auto before_user = [&] {
    if (std::exchange(follows_results, false) && endpoint.engine.needs_turn_after_results)
      body << R"(,{"role":"assistant","content":"I have the results."})";
  };
  for (const Message& message : messages) {
    if (message.empty()) continue;
    if (message.role == Role::user) {
      before_user();
      write_user(body, endpoint, message);
      continue;
    }
    write_turn(body, endpoint, message);
    follows_results = !message.calls.empty();
    if (const Attachments files = taken(endpoint, message.calls); !files.empty()) {
      before_user();
      write_files(
          body << R"(,{"role":"user","content":[{"type":"text","text":)" << results_attached << "}",
          files);
    }
  }
}

bool is_gpt_from_5_6(const std::string& model) {
  const double version = model.starts_with("gpt-") ? std::strtod(model.c_str() + 4, nullptr) : 0;
  return version >= 5.6 && version != 35;  // Azure spells 3.5 without its point
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  const EngineOptions& options = endpoint.options;
  Json fields = Json::object({{"model", endpoint.model}, {"stream", true}});
  if (!conversation.tools().empty()) {
    if (options.parallel_tool_use) fields.set("parallel_tool_calls", options.parallel_tool_use);
    if (endpoint.engine.tools_exclude_reasoning && is_gpt_from_5_6(endpoint.model))
      fields.set("reasoning_effort", "none");
  }
  fields.set_if_any(endpoint.engine.output_limit_field, options.response_size);
  fields.set_if_any("temperature", options.temperature);
  fields.set_if_any("response_format", options.response_format);
  fields.set_if_any("reasoning_effort", options.reasoning_effort);
  fields.set_if_any("prompt_cache_key", options.prompt_cache_key);
  fields.set_if_any("cache_control", endpoint.cache_control());
  write_function_tools(body.open(fields).members(endpoint.engine.fields), conversation.tools());
  body << R"(,"messages":[)";
  if (!conversation.system().empty())
    body << R"({"role":"system","content":)" << conversation.system() << "}";
  write_messages(body, endpoint, conversation.messages());
  body << "]}";
}

Usage usage_of(const Json& usage) {
  Usage counts = openai_usage(usage, "prompt_tokens", "completion_tokens");
  for (const char* name : {"prompt_cache_hit_tokens", "num_cached_tokens"})
    if (!counts.cache_read_tokens) counts.cache_read_tokens = reported(usage[name]);
  if (usage["cost"].is_number())
    counts.cost =
        usage["cost"].number() +
        (usage["is_byok"].flag() ? usage["cost_details"]["upstream_inference_cost"].number() : 0);
  return counts;
}

class ChatDecoder : public Decoder {
 public:
  using Decoder::Decoder;

  void take(const Json& event) override {
    for (const Json& usage : {event["x_groq"]["usage"], event["usage"]})
      if (usage.has("prompt_tokens")) reply_.usage = usage_of(usage);
    const Json choice = event["choices"].item(0);
    const Json delta = choice["delta"];
    on_text_(delta["content"].text());
    for (const Json& part : delta["content"].items())
      if (part["type"] == "text") on_text_(part["text"].text());
    on_text_(delta["refusal"].text());
    reasoning_ += delta["reasoning_content"].text();
    for (const Json& piece : delta["reasoning_details"].items()) add_detail(piece);
    for (const Json& fragment : delta["tool_calls"].items()) add_fragment(fragment);
    if (!choice["finish_reason"].text().empty()) finish_reason_ = choice["finish_reason"].text();
    is_complete_ = !finish_reason_.empty();
    for (const char* field : {"finish_reason", "native_finish_reason"})
      if (is_among(lower_case(choice[field].text()),
                   {"length", "model_length", "max_tokens", "max_output_tokens"}))
        reply_.cut = true;
  }

  Reply finish() override {
    reply_.slipped = is_among(finish_reason_, {"error", "insufficient_system_resource"});
    if (reply_.slipped || finish_reason_ == "content_filter") reply_.refusal = finish_reason_;
    if (endpoint_.engine.reasoning == ChatReasoning::refused) return std::move(reply_);
    Json details;
    for (Detail& detail : details_)
      details.push(
          detail.fields.set_if_any("text", detail.text).set_if_any("summary", detail.summary));
    reply_.reasoning.set_if_any("reasoning_content", reasoning_)
        .set_if_any("reasoning_details", details);
    return std::move(reply_);
  }

 private:
  struct Detail {
    Json fields;
    std::string text;
    std::string summary;
  };

  /// An encrypted entry comes whole. The others come in pieces, the signature last.
  void add_detail(const Json& piece) {
    auto detail = std::ranges::find_if(details_, [&](const Detail& known) {
      return known.fields["type"] == piece["type"] && known.fields["index"] == piece["index"] &&
             !piece.has("data") &&
             (known.fields["signature"].text().empty() || piece["text"].text().empty());
    });
    if (detail == details_.end()) detail = details_.insert(detail, {.fields = piece});
    detail->text += piece["text"].text();
    detail->summary += piece["summary"].text();
    for (const char* name : {"signature", "id", "format"})
      detail->fields.set_if_any(name, piece[name]);
  }

  void add_fragment(const Json& fragment) {
    const Json function = fragment["function"];
    RequestedCall& call = call_of(fragment);
    if (call.id.empty()) call.id = fragment["id"].text();
    if (call.name.empty()) call.name = function["name"].text();
    // Gemini signs its calls here.
    call.extra.set_if_any("extra_content", fragment["extra_content"]);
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

  std::string reasoning_;
  std::vector<Detail> details_;
  std::map<std::int64_t, std::size_t> by_index_;
  std::string finish_reason_;
};

}  // namespace

const Dialect chat_dialect{path, unpaged_list_path, bearer_headers, write,
                           make_decoder<ChatDecoder>};

}  // namespace raider
