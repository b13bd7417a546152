// OpenAI's chat completions, which most other providers and local servers speak too.
#include <cctype>
#include <cstdlib>
#include <map>
#include <set>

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
  const std::string_view reasoning =
      is_own && endpoint.allows("messages.reasoning") ? turn.reasoning : std::string_view();
  body.item() << R"({"role":"assistant","content":)";
  // Mistral's reasoning is a list of parts, and anybody else's an object of members.
  if (reasoning.starts_with('[')) {
    (body << "[").items(reasoning);
    (turn.text.empty() ? body : body << R"(,{"type":"text","text":)" << turn.text << "}") << "]";
  } else {
    (body << (turn.text.empty() ? "null" : turn.text.json())).members(reasoning);
  }
  if (reasoning.empty() && endpoint.engine.needs_reasoning_back)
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

void write_messages(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  for (const Message* message : sent_messages(endpoint, conversation)) {
    if (message->role == Role::user) {
      write_user(body, endpoint, *message);
      continue;
    }
    write_turn(body, endpoint, *message);
    const Attachments files = taken(endpoint, message->calls);
    if (files.empty()) continue;
    if (alternates_roles(endpoint))
      body << R"(,{"role":"assistant","content":"I have the results."})";
    write_files(
        body << R"(,{"role":"user","content":[{"type":"text","text":)" << results_attached << "}",
        files);
  }
}

double gpt_version(const std::string& model) {
  const double version = model.starts_with("gpt-") ? std::strtod(model.c_str() + 4, nullptr) : 0;
  return version == 35 ? 3.5 : version;  // Azure spells it without its point
}

void set_effort(Json& fields, const Endpoint& endpoint, bool has_tools) {
  Effort effort = endpoint.effort();
  // Over chat, GPT refuses tools with reasoning from 5.4 on, and from 5.6 on has to be told so. A
  // gateway may know better, so the user's own wish is tried.
  if (const double version = gpt_version(endpoint.model);
      has_tools && version >= 5.4 && endpoint.options.effort.empty()) {
    const bool can_stop = !endpoint.facts.efforts || is_among("off", *endpoint.facts.efforts);
    effort = {.level = version >= 5.6 && can_stop ? "off" : ""};
  }
  if (effort.level.empty()) return;
  if (endpoint.engine.effort == ChatEffort::nested)
    fields.set("reasoning", Json::object({{"effort", effort.word()}}));
  else if (endpoint.engine.effort == ChatEffort::switched && effort.is_off())
    fields.set("thinking", Json::object({{"type", "disabled"}}));
  else
    fields.set("reasoning_effort", effort.word());
}

void set_output_limit(Json& fields, const Endpoint& endpoint) {
  std::optional<std::int64_t> limit = endpoint.options.response_size;
  if (!limit && endpoint.engine.needs_output_limit && endpoint.facts.output_cap &&
      endpoint.allows("output_limit"))
    limit = std::min(*endpoint.facts.output_cap, endpoint.facts.window / 5);
  const std::string_view field = endpoint.engine.output_limit_field;
  fields.set_if_any(endpoint.allows(field) ? field : "max_tokens", limit);
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  const EngineOptions& options = endpoint.options;
  const std::vector<const Tool*> tools = offered_tools(endpoint, conversation);
  Json fields = Json::object({{"model", endpoint.model}, {"stream", true}});
  if (!tools.empty() && options.parallel_tool_use)
    fields.set("parallel_tool_calls", options.parallel_tool_use);
  set_effort(fields, endpoint, !tools.empty());
  set_output_limit(fields, endpoint);
  set_cache_key(fields, endpoint, conversation);
  fields.set_if_any("temperature", options.temperature);
  fields.set_if_any("response_format", options.response_format);
  fields.set_if_any("cache_control", endpoint.cache_control());
  write_function_tools(open_request(body, endpoint, fields), tools);
  body << R"(,"messages":[)";
  if (!conversation.system().empty())
    body << R"({"role":"system","content":)" << conversation.system() << "}";
  write_messages(body, endpoint, conversation);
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
    for (const Json& part : delta["content"].items()) {
      if (part["type"] == "text") on_text_(part["text"].text());
      for (const Json& thought : part["thinking"].items()) think("thinking", thought["text"]);
    }
    refusal_ += delta["refusal"].text();
    // Some servers send the same text under both names.
    const char* name =
        delta["reasoning_content"].text().empty() ? "reasoning" : "reasoning_content";
    think(name, delta[name]);
    for (const Json& piece : delta["reasoning_details"].items()) add_detail(piece);
    for (const Json& fragment : delta["tool_calls"].items()) add_fragment(fragment);
    if (!choice["finish_reason"].text().empty()) finish_reason_ = choice["finish_reason"].text();
    is_complete_ = !finish_reason_.empty();
    for (const char* field : {"finish_reason", "native_finish_reason"})
      if (is_among(lower_case(choice[field].text()),
                   {"length", "model_length", "max_tokens", "max_output_tokens",
                    "model_context_window_exceeded"}))
        reply_.cut = true;
  }

  Reply finish() override {
    judge_end();
    for (std::size_t i = 0; i < pieces_.size(); ++i)
      pieces_[i].drop_repetition(reply_.calls[i].arguments);
    // A gateway may send a whole call once more, at another index.
    std::set<std::string> seen;
    std::erase_if(reply_.calls, [&](const RequestedCall& call) {
      return reply_.calls.size() > 1 && !call.id.empty() &&
             !seen.insert(call.id + ' ' + call.name + ' ' + call.arguments).second;
    });
    Json details;
    for (Detail& detail : details_)
      details.push(
          detail.fields.set_if_any("text", detail.text).set_if_any("summary", detail.summary));
    if (reasoning_name_ == "thinking") {
      const Json text = Json::object({{"type", "text"}, {"text", reasoning_}});
      reply_.reasoning.push(
          Json::object({{"type", "thinking"}, {"thinking", Json::array({text})}}));
    } else {
      // Beside details, `reasoning` only repeats them.
      if (details.empty() || reasoning_name_ != "reasoning")
        reply_.reasoning.set_if_any(reasoning_name_, reasoning_);
      reply_.reasoning.set_if_any("reasoning_details", details);
    }
    return std::move(reply_);
  }

 private:
  /// The last two pieces of a call's arguments.
  struct Pieces {
    std::string previous;
    std::string last;

    /// Some servers end with all the arguments again, or send all so far each time.
    void drop_repetition(std::string& arguments) const {
      if (previous.empty() || !last.starts_with('{') || Json::try_parse(arguments)) return;
      const auto whole = Json::try_parse(last);
      const auto before = Json::try_parse(arguments.substr(0, arguments.size() - last.size()));
      if (whole && (before == whole || before == Json::object() || last.starts_with(previous)))
        arguments = last;
    }
  };

  struct Detail {
    Json fields;
    std::string text;
    std::string summary;
  };

  /// Reasoning goes back under the name that it came with.
  void think(const char* name, const Json& piece) {
    if (piece.text().empty()) return;
    reasoning_name_ = name;
    reasoning_ += piece.text();
    on_reasoning_(piece.text());
  }

  void judge_end() {
    const std::string reason = lower_case(finish_reason_);
    if (!refusal_.empty() || reason == "content_filter")
      reply_.stop(refusal_.empty() ? reason : "the model refused to answer: " + refusal_,
                  Remedy::other_model);
    else if (is_among(reason, {"error", "network_error", "abort", "insufficient_system_resource"}))
      reply_.stop(reason, Remedy::retry);
    else if (!reply_.cut && !is_among(reason, {"stop", "tool_calls", "tool_call", "function_call",
                                               "tool_use", "end", "end_turn", "eos", "eos_token",
                                               "stop_sequence", "complete"}))
      reply_.stop(reason, Remedy::none);
  }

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
    const std::size_t place = place_of(fragment);
    RequestedCall& call = reply_.calls[place];
    if (call.id.empty()) call.id = fragment["id"].text();
    if (call.name.empty()) call.name = function["name"].text();
    // Gemini signs its calls here.
    call.extra.set_if_any("extra_content", fragment["extra_content"]);
    const Json arguments = function["arguments"];
    std::string piece = arguments.is_object() ? arguments.dump() : arguments.text();
    if (piece.empty()) return;
    call.arguments += piece;
    pieces_[place].previous = std::exchange(pieces_[place].last, std::move(piece));
  }

  /// Some servers give every call the same index, some give none, and some give each fragment a new
  /// id.
  static bool continues(const RequestedCall& call, const Json& fragment) {
    const std::string id = fragment["id"].text();
    const std::string name = fragment["function"]["name"].text();
    if (name.empty() || call.name.empty() || (!id.empty() && id == call.id)) return true;
    if (name != call.name || !fragment.has("index")) return false;
    const std::string arguments = fragment["function"]["arguments"].text();
    if (id.empty() && (arguments.empty() || arguments == call.arguments)) return true;
    if (call.arguments.empty()) return !arguments.empty();
    return call.arguments != "null" &&
           !(trim(call.arguments).ends_with('}') && Json::try_parse(call.arguments));
  }

  std::size_t place_of(const Json& fragment) {
    auto& calls = reply_.calls;
    const std::int64_t index = fragment["index"].integer(-1);
    if (const auto known = by_index_.find(index);
        known != by_index_.end() && continues(calls[known->second], fragment))
      return known->second;
    if (fragment["id"].text().empty() && fragment["function"]["name"].text().empty() &&
        !calls.empty())
      return calls.size() - 1;
    calls.emplace_back();
    pieces_.emplace_back();
    return by_index_[index] = calls.size() - 1;
  }

  std::string reasoning_;
  std::string reasoning_name_;
  std::string refusal_;
  /// By the place of the call.
  std::vector<Pieces> pieces_;
  std::vector<Detail> details_;
  std::map<std::int64_t, std::size_t> by_index_;
  std::string finish_reason_;
};

}  // namespace

const Dialect chat_dialect{path, unpaged_list_path, no_headers, write, make_decoder<ChatDecoder>};

}  // namespace raider
