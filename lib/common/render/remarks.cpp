#include "common/render/remarks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/render/layout.h"
#include "common/text/counted.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::string server_remark(const Json& event) {
  const std::string name = "MCP server " + event["name"].text();
  if (event["status"] != "connected") return "";  // a failure comes as a warning
  return name + " offers " + counted(event["tools"].integer(), "tool");
}

/// A failure comes as a warning, and a quick success is no news.
std::string hook_remark(const Json& event) {
  const double seconds = event["duration_ms"].number() / 1000;
  const bool has_blocked = event["outcome"] == "block";
  if (!has_blocked && (event["outcome"] != "success" || seconds < 1)) return "";
  return fmt::format("{} hook {}: {}", event["hook_event"].text(),
                     has_blocked ? "objected" : "took " + duration_text(seconds),
                     event["command"].text());
}

std::string task_row(const Json& task, const Terminal& terminal) {
  const std::string text =
      fit_line(task["content"].text(), std::max<std::size_t>(terminal.room(), 4) - 4);
  if (task["status"] == "completed")
    return terminal.paint(Tone::green, "✓ ") + terminal.paint(Tone::dim, text);
  if (task["status"] == "in_progress")
    return terminal.paint(Tone::cyan, "▸ ") + terminal.paint(Tone::bold, text);
  return terminal.paint(Tone::dim, "○ ") + text;
}

}  // namespace

std::string duration_text(double seconds) {
  seconds = std::clamp(seconds, 0.0, 1e9);
  if (seconds < 0.9995) return fmt::format("{} ms", std::lround(seconds * 1000));
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  return fmt::format("{} min {} s", std::lround(seconds) / 60, std::lround(seconds) % 60);
}

std::string count_text(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  const double thousands = static_cast<double>(count) / 1000;
  return thousands < 999.5 ? fmt::format("{:.3g}k", thousands)
                           : fmt::format("{:.4g}M", std::round(thousands / 100) / 10);
}

std::string cost_text(double cost) {
  return fmt::format("${:.{}f}", cost, cost > 0 && cost < 0.1 ? 4 : 2);
}

std::string ending_of(const Json& finished) {
  const std::string status = finished["status"].text();
  if (finished.has("error")) return finished["error"].text();
  if (finished.has("signal")) return fmt::format("{} by SIG{}", status, finished["signal"].text());
  if (status != "failed") return fmt::format("the run was {}", status);
  return fmt::format("the run failed ({})", finished["reason"].text());
}

std::string warning_in(const Json& event) {
  const Json type = event["type"];
  if (type == "notice") return event["text"].text();
  if (type == "permission.denied")
    return fmt::format("refused '{}': {}", event["tool"].text(), event["reason"].text());
  if (type == "turn.retry")
    return fmt::format("{}; trying again in {}", trim(event["error"].text()),
                       duration_text(event["delay"].number()));
  if (type == "check.ran" && !event["ok"].flag()) return "check failed: " + event["command"].text();
  if (type == "hook.message") return event["text"].text();
  return type == "agent.warning" ? event["message"].text() : "";
}

std::string remark_on(const Json& event) {
  const Json type = event["type"];
  const auto field = [&](const char* name) { return event[name].text(); };
  if (type == "agent.started")
    return fmt::format("agent {} started{}: {}", field("agent"),
                       event["background"].flag() ? " in the background" : "",
                       field("description"));
  if (type == "agent.finished") return fmt::format("agent {} {}", field("agent"), field("status"));
  if (type == "hook.ran") return hook_remark(event);
  if (type == "mcp.server") return server_remark(event);
  if (type == "mcp.tools_changed") return "MCP server " + field("name") + " changed its tools";
  if (type == "worktree.entered")
    return fmt::format("on branch {} in the worktree {}", field("branch"), field("path"));
  if (type == "worktree.exited")
    return fmt::format("left {}the worktree {}", event["removed"].flag() ? "and removed " : "",
                       field("path"));
  if (type == "check.ran" && event["ok"].flag()) return "check passed: " + field("command");
  if (type == "file.attached") return "attached " + field("path");
  if (type == "permission.mode") return "the mode is now " + field("to");
  return type == "history.compacted" ? "the conversation was summarised to make room" : "";
}

std::string task_list(const Json& todos, const Terminal& terminal) {
  constexpr std::size_t most = 12;
  const std::vector<Json> tasks = todos.items();
  const auto is_done = [](const Json& task) { return task["status"] == "completed"; };
  const auto open =
      static_cast<std::size_t>(std::ranges::find_if_not(tasks, is_done) - tasks.begin());
  const std::size_t end = std::min(tasks.size(), std::max<std::size_t>(open, 2) - 2 + most);
  std::string rows;
  for (std::size_t i = end - std::min(end, most); i < end; ++i)
    rows += "  " + task_row(tasks[i], terminal) + '\n';
  if (tasks.size() <= most) return rows;
  const std::string sum =
      fmt::format("{} of {} tasks done", std::ranges::count_if(tasks, is_done), tasks.size());
  return rows + paragraph(sum, terminal, Tone::dim, {"  ", "  "});
}

}  // namespace raider
