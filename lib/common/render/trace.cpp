#include "common/render/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/os/clock.h"
#include "common/text/text.h"

namespace raider {
namespace {

struct Line {
  std::string_view name;
  std::string_view argument;
  Tone tone;
  std::string_view outcome;
  std::string_view aside;
};

/// As the window narrows the argument goes first, then the aside, then the name.
std::string lay_out(const Line& line, const Terminal& terminal) {
  constexpr std::string_view gap = "  ";
  std::size_t room = terminal.room();
  const auto take = [&](std::string_view text, Tone tone) -> std::string {
    const std::string shown = fit_line(text, room - std::min(room, gap.size()));
    if (shown.empty()) return "";
    room -= gap.size() + columns_of(shown);
    return std::string(gap) + terminal.paint(tone, shown);
  };
  const std::string outcome = take(line.outcome, line.tone);
  const std::string name = take(line.name, Tone::bold);
  const bool has_room = room >= gap.size() + line.aside.size();
  const std::string aside = has_room ? take(line.aside, Tone::dim) : "";
  return name + take(line.argument, Tone::plain) + outcome + aside;
}

/// Puts the spinner into the indentation of a line.
std::string spinning(Line line, double since, const Terminal& terminal) {
  constexpr std::array frames{"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};
  const double now = steady_seconds();
  const auto seconds = static_cast<std::int64_t>(now - since);
  const std::string time = seconds < 60 ? fmt::format("{} s", seconds) : duration_text(now - since);
  line.aside = time;
  const char* frame =
      frames.at(static_cast<std::size_t>(now * 1000 / spinner_milliseconds) % frames.size());
  return lay_out(line, terminal).replace(0, 1, terminal.paint(Tone::cyan, frame));
}

}  // namespace

std::string main_argument(const Json& arguments) {
  for (const char* name :
       {"command", "pattern", "query", "url", "path", "description", "name", "question"})
    if (arguments[name].is_string()) return arguments[name].text();
  for (const auto& [name, value] : arguments.members())
    if (value.is_string()) return value.text();
  return arguments.empty() ? "" : arguments.dump();
}

std::string spinner(std::string_view activity, double since, const Terminal& terminal) {
  return spinning({.tone = Tone::dim, .outcome = activity}, since, terminal);
}

std::optional<std::string> Trace::follow(const Json& event, const Terminal& terminal) {
  const Json type = event["type"];
  if (type == "run.started" || type == "tool.result" || type == "permission.granted")
    since_ = steady_seconds();
  if (type == "run.started" || type == "run.finished") is_in_run_ = type == "run.started";
  is_writing_ = type == "message.delta";
  if (type == "todo.updated") tasks_ = event["todos"];

  std::string rows = follow_calls(event, terminal);
  if (const std::string remark = remark_on(event); !remark.empty())
    rows = lay_out({.tone = Tone::dim, .outcome = remark}, terminal);
  if (!rows.empty()) rows += '\n';
  const bool moves_on = !rows.empty() || is_writing_ || type == "message" || !is_in_run_ ||
                        type == "permission.asked" || type == "question.asked";
  if (moves_on) rows.insert(0, task_list(std::exchange(tasks_, {}), terminal));
  if (rows.empty()) return std::nullopt;
  rows.pop_back();
  return rows;
}

std::string Trace::follow_calls(const Json& event, const Terminal& terminal) {
  const Json type = event["type"];
  if (type == "run.started" || type == "run.finished") calls_.clear();
  if (type == "tool.call") {
    if (calls_.empty()) since_ = steady_seconds();
    calls_.push_back({event["call"].text(), event["name"].text(),
                      one_line(main_argument(event["arguments"]), 500)});
  }
  if (type == "todo.updated" && calls_.size() == 1)
    calls_[0].changed_tasks = !event["todos"].empty();
  const auto call = std::ranges::find(calls_, event["call"].text(), &Call::id);
  if (call == calls_.end())
    return type == "tool.result" ? finish({.name = event["name"].text()}, event, terminal) : "";
  if ((type == "tool.call" || type == "permission.granted") && event["time"].is_number())
    call->started = event["time"].number();
  if (type == "permission.denied") call->is_refused = true;
  if (type != "tool.result") return "";
  std::string line = call->changed_tasks ? "" : finish(*call, event, terminal);
  calls_.erase(call);
  return line;
}

std::string Trace::running(const Terminal& terminal) const {
  if (!is_in_run_ && calls_.empty()) return "";
  const std::string tasks = task_list(tasks_, terminal);
  if (calls_.empty())
    return tasks + spinner(is_writing_ ? "writing" : "thinking", since_, terminal);
  const std::string state =
      calls_.size() > 1 ? fmt::format("running, with {} more", calls_.size() - 1) : "running";
  return tasks + spinning({calls_[0].name, calls_[0].argument, Tone::dim, state}, since_, terminal);
}

std::string Trace::finish(const Call& call, const Json& result, const Terminal& terminal) {
  const auto line = [&](Tone tone, std::string_view outcome) {
    const bool is_timed = call.started && result["time"].is_number();
    const std::string time = is_timed ? duration_text(result["time"].number() - *call.started) : "";
    return lay_out({call.name, call.argument, tone, outcome, time}, terminal);
  };
  if (call.is_refused) return line(Tone::yellow, "refused");
  if (result["status"] == "cancelled") return line(Tone::yellow, "cancelled");
  if (result["status"] == "succeeded" || result["ok"].flag()) return line(Tone::green, "ok");
  return line(Tone::red, "failed");
}

}  // namespace raider
