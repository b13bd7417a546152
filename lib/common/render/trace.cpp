#include "common/render/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text.h"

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
  // The last column stays free: writing there makes some terminals wrap.
  std::size_t room = terminal.columns - 1;
  const auto take = [&](std::string_view text, Tone tone, bool is_painted) -> std::string {
    const std::string shown = fit_line(text, room - std::min(room, gap.size()));
    if (shown.empty()) return "";
    room -= gap.size() + columns_of(shown);
    return std::string(gap) + (is_painted ? terminal.paint(tone, shown) : shown);
  };
  const std::string outcome = take(line.outcome, line.tone, true);
  const std::string name = take(line.name, Tone::bold, true);
  const bool has_room = room >= gap.size() + line.aside.size();
  const std::string aside = has_room ? take(line.aside, Tone::dim, true) : "";
  return name + take(line.argument, Tone::dim, false) + outcome + aside;
}

}  // namespace

std::string main_argument(const Json& arguments) {
  for (const char* name : {"command", "pattern", "query", "url", "path", "description", "name"})
    if (arguments[name].is_string()) return arguments[name].text();
  for (const auto& [name, value] : arguments.members())
    if (value.is_string()) return value.text();
  return arguments.empty() ? "" : arguments.dump();
}

std::string duration_text(double seconds) {
  seconds = std::clamp(seconds, 0.0, 1e9);
  if (seconds < 0.9995) return fmt::format("{} ms", std::lround(seconds * 1000));
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  return fmt::format("{} min {} s", std::lround(seconds) / 60, std::lround(seconds) % 60);
}

std::optional<std::string> Trace::follow(const Json& event, const Terminal& terminal) {
  const Json type = event["type"];
  if (type == "run.started" || type == "run.finished") calls_.clear();
  if (type == "tool.call") {
    Call call{event["call"].text(), event["name"].text(),
              one_line(main_argument(event["arguments"]), 500)};
    if (event["time"].is_number()) call.started = event["time"].number();
    calls_.push_back(std::move(call));
  }
  const auto call = std::ranges::find(calls_, event["call"].text(), &Call::id);
  if (type == "permission.denied" && call != calls_.end()) call->is_refused = true;
  if (type != "tool.result") return std::nullopt;
  if (call == calls_.end()) return finish({.name = event["name"].text()}, event, terminal);
  std::string line = finish(*call, event, terminal);
  calls_.erase(call);
  return line;
}

std::string Trace::running(const Terminal& terminal) const {
  if (calls_.empty()) return "";
  const std::string others = calls_.size() > 1 ? fmt::format("+{} more", calls_.size() - 1) : "";
  return lay_out({calls_[0].name, calls_[0].argument, Tone::dim, "running", others}, terminal);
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
