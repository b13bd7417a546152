#include "work_details.h"

#include <utility>

#include "common/render/trace.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t diff_lines = 24;
constexpr std::size_t output_lines = 4;

/// The line above a diff names its file already, unless there are several.
std::string without_lone_header(std::string diff) {
  const std::size_t hunk = diff.find("\n@@");
  if (diff.starts_with("--- ") && hunk != std::string::npos &&
      !contains(diff.substr(hunk), "\n+++ "))
    diff.erase(0, hunk + 1);
  return diff;
}

std::string dim_row(std::string_view text, const Terminal& terminal) {
  return "  " + terminal.paint(Tone::dim, fit_line(text, terminal.room() - 2)) + '\n';
}

}  // namespace

std::string WorkDetails::follow_reasoning(const Json& event, const Terminal& terminal) {
  const std::string type = event["type"].text();
  if (type == "reasoning.delta") reasoning_ += event["content"].text();
  if (type == "turn.retry") reasoning_.clear();
  if (reasoning_.empty() ||
      !is_among(type, {"message.delta", "model.turn", "message", "tool.call", "run.finished"}))
    return "";
  const std::string text(trim(std::exchange(reasoning_, {})));
  if (text.empty()) return "";
  folds_.keep({"reasoning", text});
  return dim_row("thought: " + text, terminal);
}

std::string WorkDetails::follow_calls(const Json& event, const Terminal& terminal) {
  const Json type = event["type"];
  if (type == "run.finished") calls_.clear();
  if (type == "tool.call")
    calls_[event["call"].text()] = {
        .title = event["name"].text() + ' ' + one_line(main_argument(event["arguments"]), 500),
        .is_command = event["arguments"].has("command")};
  const auto found = calls_.find(event["call"].text());
  if (found == calls_.end()) return "";
  Call& call = found->second;
  if (type == "permission.asked") call.is_diff_shown = event.has("preview");
  if (type == "permission.denied") call.is_refused = true;
  if (type == "tool.preview") call.diff = event["preview"].text();
  if (type == "tool.progress") call.progress = event["content"].text();
  if (type != "tool.result") return "";
  return finish(std::move(calls_.extract(found).mapped()), event, terminal);
}

std::string WorkDetails::finish(Call call, const Json& result, const Terminal& terminal) {
  const std::string& content = result["content"].text();
  if (call.is_refused) return "";
  if (result["status"] == "cancelled") return last_rows(call.progress, output_lines, terminal);
  // The first line says how it failed, and the last ones mostly say why.
  if (result["status"] == "failed")
    return folds_.show({call.title, content}, 1, output_lines, terminal);
  if (call.is_command) return folds_.show({call.title, content}, 0, output_lines, terminal);
  if (call.is_diff_shown) return "";
  return folds_.show({call.title, without_lone_header(std::move(call.diff)), true}, diff_lines, 0,
                     terminal);
}

std::string WorkDetails::live(const Terminal& terminal) const {
  for (const auto& [id, call] : calls_)
    if (!call.progress.empty()) return last_rows(call.progress, output_lines + 1, terminal);
  const std::string_view end = last_characters(trim(reasoning_), terminal.room() - 2);
  return end.empty() ? "" : dim_row(end.substr(end.rfind('\n') + 1), terminal);
}

}  // namespace raider
