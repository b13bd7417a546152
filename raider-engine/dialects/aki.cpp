// AKI.IO's own calls: no stream, the key in the body, and tools only as text between tags.
#include "common/os/files.h"
#include "common/raider/install.h"
#include "dialects/dialect.h"
#include "text_calls.h"
#include "think_filter.h"

namespace raider {
namespace {

constexpr std::string_view opening_tag = "<tool_call>";
constexpr std::string_view closing_tag = "</tool_call>";

std::int64_t output_limit(const Endpoint& endpoint) {
  return endpoint.options.response_size.value_or(8192);
}

std::string path(const Endpoint& endpoint) { return "/call/" + percent_encode(endpoint.model); }

std::string list_path(const Endpoint& endpoint, const Json& last) {
  if (!last.is_null()) return "";
  return endpoint.key.empty() ? "/endpoints" : "/endpoints?key=" + percent_encode(endpoint.key);
}

/// What `write` makes, in one piece.
std::string written(const std::function<void(Body&)>& write) {
  Body body;
  write(body);
  std::string text;
  for (const std::string_view piece : body.take_pieces()) text += piece;
  return text;
}

std::string system_text(const Conversation& conversation) {
  if (conversation.tools().empty()) return conversation.system().text();
  return written([&](Body& text) {
    if (!conversation.system().empty()) text << conversation.system().text() << "\n\n";
    text << read_file(share_path("prompts/text-tools.md")) << "\n<tools>\n";
    for (const Tool& tool : conversation.tools())
      text << R"({"name":)" << tool.name << R"(,"description":)" << tool.description
           << R"(,"parameters":)" << tool.parameters << "}\n";
    text << "</tools>";
  });
}

void write_message(Body& list, const Endpoint& endpoint, const Message& message) {
  if (message.role == Role::user) {
    write_text(list.item() << R"({"role":"user","content":)", endpoint, message.text,
               message.attachments)
        << "}";
    return;
  }
  const std::string said = written([&](Body& text) {
    text << message.text.text();
    for (const Call& call : message.calls)
      text << "\n"
           << opening_tag << R"({"name":)" << call.name << R"(,"arguments":)" << call.arguments
           << "}" << closing_tag;
  });
  list.item() << R"({"role":"assistant","content":)" << Json(trim(said)).dump() << "}";
  for (const Call& call : message.calls) {
    const std::string result = written([&](Body& text) {
      text << R"(<tool_response>{"name":)" << call.name << R"(,"content":)";
      write_text(text, endpoint, call.result, call.attachments) << "}</tool_response>";
    });
    list << R"(,{"role":"tool","content":)" << Json(result).dump() << "}";
  }
}

void write(Body& body, const Endpoint& endpoint, const Conversation& conversation) {
  Json fields =
      Json::object({{"wait_for_result", true}, {"max_gen_tokens", output_limit(endpoint)}});
  fields.set_if_any("key", endpoint.key).set_if_any("temperature", endpoint.options.temperature);
  const std::string context = written([&](Body& list) {
    list << "[";
    if (const std::string system = system_text(conversation); !system.empty())
      list << R"({"role":"system","content":)" << Json(system).dump() << "}";
    for (const Message* message : sent_messages(endpoint, conversation))
      write_message(list, endpoint, *message);
    list << "]";
  });
  open_request(body, endpoint, fields) << R"(,"chat_context":)" << Json(context).dump() << "}";
}

class AkiDecoder : public Decoder {
 public:
  using Decoder::Decoder;

  void take(const Json& event) override {
    if (!event["text"].is_string()) return;
    is_complete_ = true;
    if (event.has("prompt_length") || event.has("num_generated_tokens"))
      reply_.usage = {.input_tokens = reported(event["prompt_length"]).value_or(0),
                      .output_tokens = reported(event["num_generated_tokens"]).value_or(0),
                      .cache_read_tokens = reported(event["num_cached_tokens"])};
    reply_.cut = event["num_generated_tokens"].integer() >= output_limit(endpoint_);
    // A call that the model only thought of is none.
    ThinkFilter filter(endpoint_.options.think_tag_filter);
    const std::string text = filter.feed(event["text"].text());
    on_reasoning_(filter.take_thoughts());
    TextCalls found = find_text_calls(text + filter.finish(reply_.cut), {});
    reply_.cut |= found.is_cut;
    reply_.calls = std::move(found.calls);
    on_text_(found.prose);
  }
};

}  // namespace

const Dialect aki_dialect{path,          list_path, no_headers, write, make_decoder<AkiDecoder>,
                          Framing::whole};

}  // namespace raider
