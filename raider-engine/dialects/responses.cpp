// OpenAI's responses, and Perplexity's agent, which takes a subset of them.
#include "dialects/dialect.h"

namespace raider {
namespace {

std::string path(const Endpoint& endpoint) { return std::string(endpoint.engine.path); }

void write_files(Body& body, const Attachments& files) {
  for (const Attachment* file : files)
    write_data_url(
        body << (file->is_pdf() ? R"(,{"type":"input_file","filename":"file.pdf","file_data":)"
                                : R"(,{"type":"input_image","detail":"auto","image_url":)"),
        *file)
        << "}";
}

/// A string or, with attachments, a list of parts.
void write_content(Body& body, const Endpoint& endpoint, const Quoted& text,
                   const std::vector<Attachment>& attachments) {
  const Attachments files = taken(endpoint, attachments);
  if (files.empty()) {
    write_text(body, endpoint, text, attachments);
    return;
  }
  write_text(body << R"([{"type":"input_text","text":)", endpoint, text, attachments) << "}";
  write_files(body, files);
  body << "]";
}

void write_turn(Body& body, const Endpoint& endpoint, const Message& turn) {
  const bool is_own = endpoint.wrote(turn);
  if (is_own && !turn.reasoning.empty())
    body.items(turn.reasoning);
  else if (!turn.text.empty())
    body.item() << R"({"type":"message","role":"assistant","content":)" << turn.text << "}";
  for (const Call& call : turn.calls) {
    if (is_own) body.items(call.before);
    body.item() << R"({"type":"function_call","call_id":)" << (is_own ? call.id : portable_id(call))
                << R"(,"name":)" << call.name << R"(,"arguments":)" << call.quoted_arguments;
    (is_own ? body.members(call.extra) : body) << "}";
  }
  for (const Call& call : turn.calls) {
    body << R"(,{"type":"function_call_output","call_id":)"
         << (is_own ? call.id : portable_id(call)) << R"(,"output":)";
    write_content(body, endpoint, call.result, call.attachments);
    body << "}";
  }
}

Json fields(const Endpoint& endpoint, const Conversation& conversation) {
  const EngineOptions& options = endpoint.options;
  Json all = Json::object({{"stream", true}});
  all.set_if_any("model", endpoint.model).set_if_any("preset", options.preset);
  all.set_if_any("max_output_tokens", options.response_size)
      .set_if_any("temperature", options.temperature);
  const Effort effort = endpoint.effort();
  Json reasoning;
  if (effort.is_on() && !endpoint.engine.takes_plain_items_only) reasoning.set("summary", "auto");
  all.set_if_any("reasoning", reasoning.set_if_any("effort", effort.word()));
  if (endpoint.engine.takes_plain_items_only)
    return all.set_if_any("response_format", options.response_format);
  if (!conversation.tools().empty() && options.parallel_tool_use)
    all.set("parallel_tool_calls", options.parallel_tool_use);
  if (!options.response_format.is_null()) {
    Json format = options.response_format;
    all.set("text", Json::object({{"format", format.erase("json_schema")
                                                 .merge(options.response_format["json_schema"])}}));
  }
  set_cache_key(all, endpoint, conversation);
  return all;
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  open_request(body, endpoint, fields(endpoint, conversation));
  if (!conversation.tools().empty()) {
    body << R"(,"tools":[)";
    for (const Tool* tool : offered_tools(endpoint, conversation))
      body.item() << R"({"type":"function","strict":false,"name":)" << tool->name
                  << R"(,"description":)" << tool->description << R"(,"parameters":)"
                  << tool->parameters << "}";
    body << "]";
  }
  if (!conversation.system().empty()) body << R"(,"instructions":)" << conversation.system();
  body << R"(,"input":[)";
  for (const Message* message : sent_messages(endpoint, conversation)) {
    if (message->role == Role::assistant) {
      write_turn(body, endpoint, *message);
      continue;
    }
    write_content(body.item() << R"({"type":"message","role":"user","content":)", endpoint,
                  message->text, message->attachments);
    body << "}";
  }
  body << "]}";
}

Usage usage_of(const Json& usage) {
  Usage counts = openai_usage(usage, "input_tokens", "output_tokens");
  if (const Json cost = usage["cost"]["total_cost"]; cost.is_number()) counts.cost = cost.number();
  return counts;
}

class ResponsesDecoder : public Decoder {
 public:
  using Decoder::Decoder;

  void take(const Json& event) override {
    const Json type = event["type"];
    if (type == "response.output_text.delta") {
      has_deltas_ = true;
      on_text_(event["delta"].text());
    } else if (type == "response.refusal.delta") {
      reply_.stop(reply_.refusal + event["delta"].text(), Remedy::other_model);
    } else if (type == "response.reasoning_summary_text.delta" ||
               type == "response.reasoning_text.delta") {
      on_reasoning_(event["delta"].text());
    } else if (type == "response.reasoning_summary_part.done") {
      on_reasoning_("\n\n");
    } else if (type == "response.output_item.done") {
      items_.push_back(event["item"]);
    } else if (type == "response.completed" || type == "response.incomplete") {
      end(event["response"], type == "response.incomplete");
    }
  }

  Reply finish() override {
    // With nothing stored, an item that is only an id cannot go back, nor can the ids after it.
    const bool keeps_items =
        !endpoint_.engine.takes_plain_items_only &&
        std::ranges::none_of(items_, [](const Json& item) {
          return item["type"] == "reasoning" && item["encrypted_content"].text().empty();
        });
    Json thoughts;
    for (const Json& item : items_) {
      if (item["type"] == "reasoning" && keeps_items) thoughts.push(item);
      if (item["type"] == "message") take_message(item, std::exchange(thoughts, {}), keeps_items);
      if (item["type"] == "function_call")
        take_call(item, std::exchange(thoughts, {}), keeps_items);
    }
    if (!needs_items_back_) reply_.reasoning = {};
    return std::move(reply_);
  }

 private:
  void end(const Json& response, bool is_incomplete) {
    is_complete_ = true;
    if (response["output"].size() > items_.size()) items_ = response["output"].items();
    if (response.has("usage")) reply_.usage = usage_of(response["usage"]);
    reply_.cut = is_incomplete || response["status"] == "incomplete";
    const std::string reason = response["incomplete_details"]["reason"].text();
    if (!is_among(reason, {"", "max_output_tokens", "max_tokens", "length"}))
      reply_.stop(reason, reason == "content_filter" ? Remedy::other_model : Remedy::none);
    if (const std::string status = response["status"].text();
        !is_among(status, {"", "completed", "incomplete"}))
      reply_.stop(status, Remedy::none);
  }

  /// Messages go back whole if reasoning led to one, or if one has a phase.
  void take_message(Json item, const Json& thoughts, bool keeps_id) {
    for (const Json& part : item["content"].items()) {
      if (!has_deltas_) on_text_(part["text"].text());
      if (!part["refusal"].text().empty()) reply_.stop(part["refusal"].text(), Remedy::other_model);
    }
    needs_items_back_ |= !thoughts.empty() || item.has("phase");
    for (const Json& thought : thoughts.items()) reply_.reasoning.push(thought);
    reply_.reasoning.push(keeps_id ? item : item.erase("id"));
  }

  void take_call(const Json& item, const Json& thoughts, bool keeps_id) {
    reply_.cut |= item["status"] == "incomplete";
    Json extra;
    extra.set_if_any("thought_signature", item["thought_signature"]);
    if (keeps_id) extra.set_if_any("id", item["id"]);
    reply_.calls.push_back(
        {item["call_id"].text(), item["name"].text(), item["arguments"].text(), extra, thoughts});
  }

  std::vector<Json> items_;
  bool has_deltas_ = false;
  bool needs_items_back_ = false;
};

}  // namespace

const Dialect responses_dialect{path, unpaged_list_path, no_headers, write,
                                make_decoder<ResponsesDecoder>};

}  // namespace raider
