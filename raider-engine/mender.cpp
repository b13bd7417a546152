#include "mender.h"

#include <algorithm>
#include <array>

#include "dialects/dialect.h"

namespace raider {
namespace {

constexpr int max_withdrawals = 16;
constexpr std::size_t max_attachment_trials = 8;
/// The limit of OpenAI and of Groq, for an error that names none.
constexpr std::int64_t usual_max_tools = 128;

/// A field that a request can do without, and the words by which errors name it.
struct OptionalField {
  const char* path;
  const char* words;
};

/// The narrower ones come first. Those below `tools` and `messages` are the dialects' to leave out.
constexpr auto optional_fields = std::to_array<OptionalField>({
    {"stream_options", "stream_options include_usage"},
    {"prompt_cache_key", "prompt_cache_key"},
    {"session_id", "session_id"},
    {"cache_control", "cache_control"},
    {"messages.cache_control", "cache_control"},
    {"parallel_tool_calls", "parallel_tool_calls"},
    {"max_completion_tokens", "max_completion_tokens"},
    {"temperature", "temperature"},
    {"reasoning_split", "reasoning_split"},
    {"thinking.block_binding", "block_binding anthropic-beta"},
    {"thinking.display", "display"},
    {"reasoning.summary", "summary summaries"},
    {"output_config.effort", "effort output_config"},
    {"reasoning_effort", "reasoning_effort effort"},
    {"reasoning", "reasoning effort"},
    {"thinking", "thinking adaptive"},
    {"think", "think thinking"},
    {"generationConfig.thinkingConfig",
     "thinking thinkingconfig thinking_config thinking_level thinking_budget"},
    {"include", "include encrypted"},
    {"messages.reasoning", "reasoning reasoning_content reasoning_details thinking"},
});

/// The tools that the error is about: one that it names by its place or in quotes, or the surplus.
std::span<const Tool* const> blamed_tools(const ProviderError& error,
                                          std::span<const Tool* const> tools) {
  if (!error.says({"tool", "function", "schema"}) ||
      error.says({"messages.", "messages[", "input[", "contents["}))
    return {};
  for (const char* list :
       {"function_declarations[", "functiondeclarations[", "tools[", "tools.", "\"tools\","})
    if (const auto index = error.number_after(list); index && *index < std::ssize(tools))
      return tools.subspan(*index, 1);
  for (const Tool* const& tool : tools)
    for (const char* quote : {"'", "\"", "`"})
      if (error.says({quote + lower_case(tool->name.inside()) + quote})) return {&tool, 1};
  if (!error.says({"too long", "too many", "maximum", "at most", "more than"})) return {};
  std::int64_t limit = usual_max_tools;
  for (const std::int64_t number : error.numbers())
    if (number >= 16 && number < std::ssize(tools)) limit = number;
  return tools.subspan(std::min<std::size_t>(limit, tools.size()));
}

}  // namespace

Mender::~Mender() {
  restore_attachments();
  endpoint_.concessions = std::move(at_first_);
}

bool Mender::mend(const ProviderError& error) {
  // A chat template raises this, which some servers report as their own fault.
  if (error.says({"alternate", "alternating", "unexpected role"}) &&
      concede([](Concessions& all) { all.alternates_roles = true; }))
    return true;
  if (error.is_over_rate_limit())
    return !endpoint_.options.response_size && drop_field("output_limit");
  if (error.status == 413 || error.says({"request_too_large"})) return drop_bulky_attachment();
  if (!error.is_about_the_request()) return false;
  if (error.says({"eager_input_streaming"}) && drop_field("tools.eager_input_streaming"))
    return true;
  if (withdraw_tools(error)) return true;
  if (error.says({"signature", "bound to a different conversation", "blocks cannot be modified",
                  "`thinking`", "encrypted content", "invalid_encrypted_content", "'rs_"}) &&
      conversation_.forget_reasoning())
    return true;
  return drop_attachments(error) || drop_named_field(error);
}

std::vector<std::string> Mender::keep() {
  std::vector<std::string> fields;
  std::vector<std::string> tools;
  const Concessions& now = endpoint_.concessions;
  std::ranges::set_difference(now.refused_fields, at_first_.refused_fields,
                              std::back_inserter(fields));
  std::ranges::set_difference(now.withdrawn_tools, at_first_.withdrawn_tools,
                              std::back_inserter(tools));
  std::vector<std::string> notices;
  if (!fields.empty())
    notices.push_back(fmt::format("{} refuses {}, so requests go without", endpoint_.engine.name,
                                  join(fields, ", ")));
  if (!tools.empty())
    notices.push_back(fmt::format("{} refuses these tools, so the model does not get them: {}",
                                  endpoint_.engine.name, one_line(join(tools, ", "), 600)));
  if (!refused_.empty())
    notices.push_back(
        fmt::format("{} of the images and PDFs {} refused: the model gets a note instead",
                    refused_.size(), refused_.size() == 1 ? "was" : "were"));
  for (Attachment* attachment : conversation_.attachments()) attachment->has_passed = true;
  refused_.clear();
  at_first_ = now;
  return notices;
}

/// A concession that leaves the request as it was is not made.
bool Mender::concede(const std::function<void(Concessions&)>& change) {
  const std::string refused = request();
  Concessions before = endpoint_.concessions;
  change(endpoint_.concessions);
  if (request() != refused) return true;
  endpoint_.concessions = std::move(before);
  return false;
}

bool Mender::drop_field(const std::string& path) {
  return concede([&](Concessions& all) { all.refused_fields.insert(path); });
}

bool Mender::drop_named_field(const ProviderError& error) {
  return std::ranges::any_of(optional_fields, [&](const OptionalField& field) {
    const auto is_named = [&](const std::string& word) { return error.has_word(word); };
    return std::ranges::any_of(split(field.words, ' '), is_named) && drop_field(field.path);
  });
}

bool Mender::withdraw_tools(const ProviderError& error) {
  const std::vector<const Tool*> tools = offered_tools(endpoint_, conversation_);
  const auto blamed = blamed_tools(error, tools);
  // A server that takes no tool at all is of no use to an agent.
  if (blamed.empty() || blamed.size() == tools.size() || ++withdrawals_ > max_withdrawals)
    return false;
  for (const Tool* tool : blamed)
    endpoint_.concessions.withdrawn_tools.emplace(tool->name.inside());
  return true;
}

/// Against a limit of bytes, a summary of the text does not help if files make up the request.
bool Mender::drop_bulky_attachment() {
  Attachment* largest = nullptr;
  std::size_t total = 0;
  for (Attachment* attachment : conversation_.attachments()) {
    if (!endpoint_.takes(*attachment)) continue;
    total += attachment->data.size();
    if (largest == nullptr || attachment->data.size() > largest->data.size()) largest = attachment;
  }
  if (largest == nullptr || total < request().size() / 2) return false;
  refuse(*largest);
  return true;
}

/// An error does not say which file is at fault. So each of the likeliest is left out alone, then
/// all that have never passed, and then all.
bool Mender::drop_attachments(const ProviderError& error) {
  if (!error.says({"image", "pdf", "multimodal", "content must be a string", "content[].type"}))
    return false;
  restore_attachments();
  std::vector<Attachment*> suspects = conversation_.attachments();
  std::erase_if(suspects, [&](const Attachment* one) { return !endpoint_.takes(*one); });
  std::ranges::sort(suspects, std::greater{}, [](const Attachment* one) {
    return std::pair(!one->has_passed, one->data.size());
  });
  const std::span all(suspects);
  std::vector<std::span<Attachment*>> trials;
  if (error.says({"exceed", "dimension", "too large", "too small", "process", "decode",
                  "valid image", "invalid image", "corrupt"}))
    for (std::size_t i = 0; all.size() > 1 && i < std::min(all.size(), max_attachment_trials); ++i)
      trials.push_back(all.subspan(i, 1));
  const std::size_t fresh = std::ranges::count(all, false, &Attachment::has_passed);
  if (fresh > 0 && fresh < all.size()) trials.push_back(all.first(fresh));
  if (!all.empty()) trials.push_back(all);
  if (attachment_trials_ >= trials.size()) return false;
  for (Attachment* attachment : trials[attachment_trials_++]) refuse(*attachment);
  return true;
}

void Mender::refuse(Attachment& attachment) {
  attachment.refused = true;
  refused_.push_back(&attachment);
}

void Mender::restore_attachments() {
  for (Attachment* attachment : std::exchange(refused_, {})) attachment->refused = false;
}

std::string Mender::request() const {
  Body body;
  dialect_of(endpoint_).write(body, endpoint_, conversation_);
  std::string text;
  for (const std::string_view piece : body.take_pieces()) text += piece;
  return text;
}

}  // namespace raider
