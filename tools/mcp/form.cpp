#include "form.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_fields = 50;
constexpr std::size_t max_message_characters = 2000;
constexpr std::size_t max_label_characters = 300;

struct Choice {
  std::string label;
  Json value;
};

Json reply_of(const char* action) { return Json::object({{"action", action}}); }

Json defaults_of(const Json& request) {
  Json content = Json::object();
  for (const auto& [name, field] : request["requestedSchema"]["properties"].members())
    if (field.has("default")) content.set(name, field["default"]);
  return content;
}

/// The values that a field or the items of a list can have; none for free text or a number.
std::vector<Choice> choices_of(const Json& schema) {
  if (schema["type"] == "boolean") return {{"yes", true}, {"no", false}};
  if (schema["type"] == "array") return choices_of(schema["items"]);
  std::vector<Choice> choices;
  const auto add = [&](const Json& title, const Json& value) {
    choices.push_back(
        {one_line((title.is_string() ? title : value).text(), max_label_characters), value});
  };
  for (const Json& value : schema["enum"].items())
    add(schema["enumNames"].item(choices.size()), value);
  for (const Json& option : schema[schema.has("oneOf") ? "oneOf" : "anyOf"].items())
    add(option["title"], option["const"]);
  return choices;
}

std::vector<std::string> labels_of(const std::vector<Choice>& choices) {
  std::vector<std::string> labels;
  labels.reserve(choices.size());
  for (const Choice& choice : choices) labels.push_back(choice.label);
  return labels;
}

Json chosen(const std::vector<Choice>& choices, std::string_view answer) {
  const std::string wanted = lower_case(trim(answer));
  for (const Choice& choice : choices)
    if (wanted == lower_case(choice.label) || wanted == lower_case(choice.value.text()))
      return choice.value;
  throw Error("'{}' is none of the choices", one_line(answer, 60));
}

void check_range(double value, const Json& lowest, const Json& highest, std::string_view unit) {
  if (lowest.is_number() && value < lowest.number())
    throw Error("the least is {}{}", lowest.dump(), unit);
  if (highest.is_number() && value > highest.number())
    throw Error("the most is {}{}", highest.dump(), unit);
}

/// Throws an Error that tells the person what the field takes.
Json value_of(const Json& schema, std::string_view answer) {
  const std::vector<Choice> choices = choices_of(schema);
  if (schema["type"] == "array") {
    Json list = Json::array();
    for (const std::string& word : split(answer, ',')) list.push(chosen(choices, word));
    check_range(static_cast<double>(list.size()), schema["minItems"], schema["maxItems"],
                " choices");
    return list;
  }
  if (!choices.empty()) return chosen(choices, answer);
  if (schema["type"] != "integer" && schema["type"] != "number") {
    check_range(static_cast<double>(count_characters(answer)), schema["minLength"],
                schema["maxLength"], " characters");
    return answer;
  }
  const auto whole = parse_integer(answer);
  if (!whole && schema["type"] == "integer") throw Error("it takes a whole number");
  Json number = whole ? Json(whole) : Json(parse_number(answer));
  if (number.is_null()) throw Error("it takes a number");
  check_range(number.number(), schema["minimum"], schema["maximum"], "");
  return number;
}

}  // namespace

Form::Form(std::string server, const Json& request)
    : server_(std::move(server)),
      message_(plain_text(cut_middle(request["message"].text(), max_message_characters))),
      url_(one_line(request["url"].text(), max_message_characters)),
      content_(defaults_of(request)) {
  const Json schema = request["requestedSchema"];
  if (schema["properties"].size() > max_fields)
    throw Error("its form has more than {} fields", max_fields);
  const std::vector<std::string> required = schema["required"].strings();
  for (const auto& [name, field] : schema["properties"].members())
    fields_.push_back({name, field, is_among(name, required)});
  // A JSON object keeps no order, so the list of required fields gives it.
  std::ranges::sort(fields_, {}, [&](const Field& field) {
    return std::pair(std::ranges::find(required, field.name), field.name);
  });
}

Json Form::filled_with_defaults(const Json& request) {
  const Json content = defaults_of(request);
  const bool is_filled = std::ranges::all_of(request["requestedSchema"]["required"].strings(),
                                             [&](const auto& name) { return content.has(name); });
  if (content.empty() || !is_filled) return reply_of("decline");
  return Json::object({{"action", "accept"}, {"content", content}});
}

Json Form::cancelled() { return reply_of("cancel"); }

Json Form::question() const {
  Json asked = next_ < fields_.size() ? field_question(fields_[next_]) : last_question();
  return asked.set("question", fmt::format("{}The MCP server '{}' asks: {}\n{}", complaint_,
                                           server_, message_, asked["question"].text()));
}

Json Form::field_question(const Field& field) const {
  const Json& schema = field.schema;
  std::string text = schema.has("title") ? schema["title"].text() : field.name;
  if (schema.has("description")) text += ": " + schema["description"].text();
  text = one_line(text, max_label_characters);
  const std::vector<std::string> labels = labels_of(choices_of(schema));
  const bool is_list = schema["type"] == "array";
  if (is_list) text += fmt::format("\nName any of these, with commas: {}", join(labels, ", "));
  const std::string otherwise = content_.has(field.name)
                                    ? "keep " + one_line(content_[field.name].dump(), 100)
                                    : std::string(field.is_required ? "decline" : "skip");
  Json asked = Json::object({{"question", fmt::format("{} (answer '-' to {})", text, otherwise)}});
  return asked.set_if_any("options", is_list ? Json() : Json(labels));
}

Json Form::last_question() const {
  if (fields_.empty())
    return Json::object(
        {{"question", url_.empty() ? "Accept?" : "To accept, open this page first: " + url_},
         {"options", Json::array({"Accept", "Decline"})}});
  std::string text = "Send this?";
  for (const auto& [name, value] : content_.members())
    text += fmt::format("\n  {}: {}", one_line(name, 100), plain_text(value.dump()));
  return Json::object(
      {{"question", text}, {"options", Json::array({"Send", "Change", "Decline"})}});
}

std::optional<Json> Form::take(std::string_view answer) {
  answer = trim(answer);
  complaint_.clear();
  if (next_ == fields_.size()) return take_last(answer);
  const Field& field = fields_[next_];
  const bool is_skipped = answer.empty() || answer == "-";
  if (is_skipped && field.is_required && !content_.has(field.name)) return reply_of("decline");
  try {
    if (!is_skipped) content_.set(field.name, value_of(field.schema, answer));
    ++next_;
  } catch (const Error& error) {
    complaint_ = fmt::format("That does not fit: {}.\n", error.what());
  }
  return std::nullopt;
}

std::optional<Json> Form::take_last(std::string_view answer) {
  const std::string word = lower_case(answer);
  if (word == "change") {
    next_ = 0;
    return std::nullopt;
  }
  if (!is_among(word, {"send", "accept", "yes", "y"})) return reply_of("decline");
  Json reply = reply_of("accept");
  return url_.empty() ? reply.set("content", content_) : reply;
}

}  // namespace raider
