#include "http_headers.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/raider/media.h"

namespace raider {
namespace {

constexpr std::string_view mark = "x-mcp-header";

bool is_token(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("!#$%&'*+-.^_`|~", {&c, 1});
  });
}

bool holds_mark(const Json& value) {
  return value[mark].is_string() || std::ranges::any_of(value.items(), holds_mark) ||
         std::ranges::any_of(value.members(), holds_mark, &Json::Member::second);
}

void add_marked(const Json& schema, const std::vector<std::string>& path,
                std::vector<MirroredArgument>& found) {
  const std::string header = "Mcp-Param-" + schema[mark].text();
  const auto is_same = [&](const auto& other) {
    return lower_case(other.header) == lower_case(header);
  };
  if (!is_token(schema[mark].text()) || std::ranges::any_of(found, is_same))
    throw Error("its {} {} is no header name, or not unique", mark,
                one_line(schema[mark].dump(), 60));
  const auto is_plain = [](const std::string& type) {
    return is_among(type, {"string", "integer", "boolean", "null"});
  };
  if (path.empty() || !std::ranges::all_of(schema["type"].strings(), is_plain))
    throw Error("its {} is not on a string, integer or boolean", mark);
  found.push_back({header, path});
}

void collect(const Json& schema, const std::vector<std::string>& path,
             std::vector<MirroredArgument>& found) {
  if (schema.has(mark)) add_marked(schema, path, found);
  for (const auto& [key, value] : schema.members())
    if (!is_among(key, {"properties", "default", "const", "enum", "examples"}) && holds_mark(value))
      throw Error("it has an {} below '{}'", mark, one_line(key, 60));
  for (const auto& [name, property] : schema["properties"].members()) {
    std::vector<std::string> below = path;
    below.push_back(name);
    collect(property, below, found);
  }
}

std::string header_value(const Json& value) {
  std::string text = value.is_string() ? value.text() : value.dump();
  const bool is_plain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) &&
                        trim(text) == text && !text.starts_with("=?base64?");
  return is_plain ? text : "=?base64?" + to_base64(text) + "?=";
}

}  // namespace

std::vector<MirroredArgument> mirrored_arguments(const Json& schema) {
  std::vector<MirroredArgument> found;
  collect(schema, {}, found);
  return found;
}

HttpHeaders routing_headers(const Json& request, const std::vector<MirroredArgument>& arguments) {
  const Json params = request["params"];
  HttpHeaders headers{{"Mcp-Method", request["method"].text()}};
  for (const char* key : {"name", "uri"})
    if (params.has(key)) headers.emplace_back("Mcp-Name", header_value(params[key]));
  if (request["method"] != "tools/call") return headers;
  for (const MirroredArgument& argument : arguments) {
    Json value = params["arguments"];
    for (const std::string& step : argument.path) value = value[step];
    if (!value.is_null()) headers.emplace_back(argument.header, header_value(value));
  }
  return headers;
}

}  // namespace raider
