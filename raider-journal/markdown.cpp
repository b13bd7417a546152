#include "markdown.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_result_characters = 2000;

/// The fence is longer than any in the text, so that the text cannot end it.
std::string fenced(std::string_view bytes, std::string_view language = "") {
  std::string text = plain_text(bytes);
  if (!text.ends_with('\n')) text += '\n';
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}\n{2}{0}", std::string(longest + 1, '`'), language, text);
}

std::string message(const Entry& entry) {
  const std::string text(trim(plain_text(entry.content.value_or(""))));
  if (entry.is_notification) return "**Notice**\n\n" + fenced(text);
  return fmt::format("## {}\n\n{}", entry.role == "user" ? "User" : "Assistant", text);
}

}  // namespace

std::string markdown_of(const Entry& entry) {
  const std::string status = one_line(entry.status.value_or("unknown"), 40);
  if (entry.type == "message") return message(entry);
  if (entry.type == "model.turn") return std::string(trim(plain_text(entry.content.value_or(""))));
  if (entry.type == "tool.call")
    return fmt::format("**Call** of `{}`\n\n{}", replace_all(one_line(entry.name, 80), "`", ""),
                       fenced(entry.json()["arguments"].dump(), "json"));
  if (entry.type == "tool.result")
    return fmt::format("**Result** ({})\n\n{}", status,
                       fenced(cut_middle(entry.content.value_or(""), max_result_characters)));
  if (entry.type == "run.finished" && status != "completed")
    return fmt::format("*The run ended as {}.*", status);
  if (entry.type.starts_with("history."))
    return fmt::format("*The conversation was {}.*", one_line(entry.type.substr(8), 40));
  return "";
}

}  // namespace raider
