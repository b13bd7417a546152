#include "text_calls.h"

#include <algorithm>
#include <cctype>

#include "common/text/text.h"
#include "mend_json.h"

namespace raider {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view call_tag = "<tool_call>";
constexpr std::string_view call_end_tag = "</tool_call>";
constexpr std::string_view function_tag = "<function=";
constexpr std::string_view mistral_tag = "[TOOL_CALLS]";

/// Takes white space and then `word` off the front, if that is what comes.
bool skip(std::string_view& rest, std::string_view word) {
  const std::size_t start = std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
  if (!rest.substr(start).starts_with(word)) return false;
  rest.remove_prefix(start + word.size());
  return true;
}

/// Takes the text up to `end` off the front, and `end` too. Without an `end` it takes all.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(taken.size() + end.size(), rest.size()));
  return taken;
}

std::string_view take_name(std::string_view& rest) {
  skip(rest, "");
  const std::string_view name(rest.begin(), std::ranges::find_if(rest, [](unsigned char c) {
                                return std::isalnum(c) == 0 && c != '_' && c != '-' && c != '.';
                              }));
  rest.remove_prefix(name.size());
  return name;
}

/// Takes an object or a list off the front. It is null if it is broken or has no end.
Json take_json(std::string_view& rest) {
  skip(rest, "");
  bool is_quoted = false;
  for (std::size_t at = 0, depth = 0; at < rest.size(); ++at) {
    const char c = rest[at];
    if (is_quoted && c == '\\') ++at;
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (c == '{' || c == '[') ++depth;
    if (depth == 0) break;
    if ((c != '}' && c != ']') || --depth > 0) continue;
    const std::string mended = mend_json(rest.substr(0, at + 1));
    rest.remove_prefix(at + 1);
    return Json::try_parse(mended).value_or(Json());
  }
  return {};
}

/// A tag counts where a line starts, or where a call follows it. In a sentence it is just a word.
bool opens_call(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(at);
  const bool starts_line = at == 0 || text[at - 1] == '\n';
  if (rest.starts_with(function_tag)) return starts_line;
  if (!skip(rest, call_tag) && !skip(rest, mistral_tag)) return false;
  take_name(rest);
  return starts_line || skip(rest, "{") || skip(rest, "[") || skip(rest, "<arg_key>") ||
         skip(rest, function_tag);
}

std::size_t find_call(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_of("`<[", at)) != nowhere;) {
    if (text[at] != '`') {
      if (opens_call(text, at)) return at;
      ++at;
      continue;
    }
    // A fence without an end takes the rest, and a lone tick nothing.
    const std::string_view ticks = text.substr(at, text.find_first_not_of('`', at) - at);
    at += ticks.size();
    const std::size_t end = text.find(ticks, at);
    if (ticks.size() >= 3 && end == nowhere) break;
    if (end != nowhere && (ticks.size() >= 3 || !contains(text.substr(at, end - at), "\n")))
      at = end + ticks.size();
  }
  return nowhere;
}

class Reader {
 public:
  explicit Reader(const std::vector<Tool>& tools) : tools_(tools) {}

  /// Takes one tag's calls off the front. False if they cannot be read.
  bool read(std::string_view& rest) {
    if (skip(rest, mistral_tag)) return read_mistral(rest);
    const bool is_wrapped = skip(rest, call_tag);
    if (skip(rest, function_tag))
      return read_qwen(rest) && (skip(rest, call_end_tag) || !is_wrapped || trim(rest).empty());
    if (const std::string_view name = take_name(rest); !name.empty()) return read_glm(name, rest);
    // A server may drop the closing tag as a stop word, so whole JSON is enough at the very end.
    return add_all(take_json(rest)) && (skip(rest, call_end_tag) || trim(rest).empty());
  }

  bool add_all(const Json& json) {
    for (const Json& call : json.is_array() ? json.items() : std::vector{json}) {
      const Json arguments = call[call.has("parameters") ? "parameters" : "arguments"];
      // Arguments under any other name would be lost.
      if (call["name"].text().empty() ||
          (arguments.is_null() && call.size() > 1 && !contains(call.dump(), "\"arguments\":null")))
        return false;
      add(call["name"].text(), arguments);
    }
    return !json.empty();
  }

  [[nodiscard]] const Tool* tool_named(std::string_view name) const {
    const auto tool =
        std::ranges::find(tools_, name, [](const Tool& one) { return one.name.inside(); });
    return tool == tools_.end() ? nullptr : &*tool;
  }

  std::vector<RequestedCall> calls;

 private:
  bool read_mistral(std::string_view& rest) {
    const std::string_view name = take_name(rest);
    if (name.empty()) return add_all(take_json(rest));
    if (skip(rest, "[CALL_ID]")) take_name(rest);
    skip(rest, "[ARGS]");
    const Json arguments = take_json(rest);
    add(name, arguments);
    return arguments.is_object();
  }

  bool read_qwen(std::string_view& rest) {
    const std::string_view name = take_name(rest);
    if (name.empty() || !skip(rest, ">")) return false;
    const Json properties = properties_of(name);
    Json arguments = Json::object();
    while (skip(rest, "<parameter=")) {
      const std::string_view key = trim(take_until(rest, ">"));
      std::string_view value = take_until(rest, "</parameter>");
      // The tags stand on lines of their own.
      if (value.starts_with('\n')) value.remove_prefix(1);
      if (value.ends_with('\n')) value.remove_suffix(1);
      arguments.set(key, typed(value, properties[key]));
    }
    add(name, arguments);
    return skip(rest, "</function>");
  }

  bool read_glm(std::string_view name, std::string_view& rest) {
    const Json properties = properties_of(name);
    Json arguments = Json::object();
    while (skip(rest, "<arg_key>")) {
      const std::string_view key = trim(take_until(rest, "</arg_key>"));
      if (!skip(rest, "<arg_value>")) return false;
      arguments.set(key, typed(take_until(rest, "</arg_value>"), properties[key]));
    }
    add(name, arguments);
    return skip(rest, call_end_tag);
  }

  static Json typed(std::string_view value, const Json& schema) {
    if (schema.is_null() || is_among("string", schema["type"].strings())) return value;
    return Json::try_parse(mend_json(value)).value_or(Json(value));
  }

  [[nodiscard]] Json properties_of(std::string_view name) const {
    const Tool* tool = tool_named(name);
    return tool == nullptr ? Json() : Json::parse(tool->parameters)["properties"];
  }

  void add(std::string_view name, const Json& arguments) {
    calls.push_back({.name = std::string(name),
                     .arguments = arguments.is_string() ? arguments.text() : arguments.dump()});
  }

  const std::vector<Tool>& tools_;
};

/// Llama writes a call with no markup, and small Qwens in a fence.
std::vector<RequestedCall> bare_call(std::string_view rest, const std::vector<Tool>& tools) {
  const bool is_fenced = skip(rest, "```json") || skip(rest, "```");
  const Json call = take_json(rest);
  Reader reader(tools);
  const bool is_call = (!is_fenced || skip(rest, "```")) && trim(rest).empty() &&
                       call.size() == 2 && reader.tool_named(call["name"].text()) != nullptr &&
                       reader.add_all(call);
  return is_call ? reader.calls : std::vector<RequestedCall>();
}

}  // namespace

bool TextCalls::are_well_formed() const {
  return std::ranges::none_of(calls, [](const RequestedCall& call) { return call.name.empty(); });
}

TextCalls find_text_calls(std::string_view text, const std::vector<Tool>& tools) {
  if (auto bare = bare_call(text, tools); !bare.empty()) return {.calls = std::move(bare)};
  // This is how SmolLM says that it calls nothing.
  constexpr std::string_view none = "<tool_call>[]</tool_call>";
  if (skip(text, none)) text = trim(text);
  if (trim(text).ends_with(none)) text = trim(text.substr(0, text.rfind(none)));
  std::size_t start = find_call(text);
  if (start == nowhere) return {.prose = std::string(text)};
  TextCalls found{.prose = std::string(trim(text.substr(0, start)))};
  for (; start != nowhere; start = find_call(text)) {
    text.remove_prefix(start);
    std::string_view rest = text;
    Reader reader(tools);
    if (!reader.read(rest)) {
      found.is_cut = !contains(text, call_end_tag);
      skip(text, call_tag);
      found.calls.push_back({.arguments = std::string(take_until(text, call_end_tag))});
      break;
    }
    std::ranges::move(reader.calls, std::back_inserter(found.calls));
    // A call after an invented result rests on that result.
    text = rest.substr(0, rest.substr(0, find_call(rest)).find("<tool_response>"));
  }
  return found;
}

}  // namespace raider
