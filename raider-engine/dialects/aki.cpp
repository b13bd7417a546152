// AKI.IO's own calls: no stream, the key in the body, and tools only as text between tags.
#include "common/os/files.h"
#include "common/raider/install.h"
#include "dialects/dialect.h"
#include "think_filter.h"

namespace raider {
namespace {

constexpr std::string_view opening_tag = "<tool_call>";
constexpr std::string_view closing_tag = "</tool_call>";

std::int64_t output_limit(const Endpoint& endpoint) {
  return endpoint.options.response_size.value_or(8192);
}

std::string path(const Endpoint& endpoint) { return "/call/" + url_escaped(endpoint.model); }

std::string list_path(const Endpoint& endpoint, const Json& last) {
  if (!last.is_null()) return "";
  return endpoint.key.empty() ? "/endpoints" : "/endpoints?key=" + url_escaped(endpoint.key);
}

HttpHeaders headers(const Endpoint& /*endpoint*/) { return {}; }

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
    for (const Message& message : conversation.messages())
      if (!message.empty()) write_message(list, endpoint, message);
    list << "]";
  });
  body.open(fields) << R"(,"chat_context":)" << Json(context).dump() << "}";
}

/// Where the call that starts `text` ends. A closing tag inside a JSON string does not end it.
std::size_t end_of_call(std::string_view text) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_quoted && text[at] == '\\')
      ++at;
    else if (text[at] == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted && text.substr(at).starts_with(closing_tag))
      return at;
  }
  return text.rfind(closing_tag);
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
    read(text + filter.finish(reply_.cut));
  }

 private:
  void read(std::string_view rest) {
    std::string prose;
    while (!rest.empty()) {
      const std::size_t start = rest.find(opening_tag);
      prose += rest.substr(0, start);
      if (start == std::string_view::npos) break;
      rest.remove_prefix(start + opening_tag.size());
      const std::size_t end = end_of_call(rest);
      add_call(rest.substr(0, end));
      reply_.cut |= end == std::string_view::npos;
      if (reply_.cut) break;
      rest.remove_prefix(end + closing_tag.size());
    }
    on_text_(reply_.calls.empty() ? prose : std::string(trim(prose)));
  }

  void add_call(std::string_view text) {
    const auto call = Json::try_parse(text);
    if (!call) return reply_.calls.push_back({.arguments = std::string(text)});
    const Json arguments = (*call)["arguments"];
    reply_.calls.push_back(
        {.name = (*call)["name"].text(),
         .arguments = arguments.is_string() ? arguments.text() : arguments.dump()});
  }
};

}  // namespace

const Dialect aki_dialect{path,          list_path, headers, write, make_decoder<AkiDecoder>,
                          Framing::whole};

}  // namespace raider
