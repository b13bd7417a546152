// raider-tool-cron_create: schedules a prompt, and stays on to print it when it is due.
#include <unistd.h>

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/poller.h"
#include "common/text/cron.h"
#include "common/tool/job.h"
#include "common/tool/tool.h"
#include "schedule.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "cron_create",
  "description": "Schedule a prompt to yourself. Jobs end with this raider, recurring ones after 7 days.",
  "parameters": {"type": "object", "required": ["cron", "prompt"], "properties": {
    "cron": {"type": "string", "description": "Five numeric crontab fields, local time"},
    "prompt": {"type": "string"},
    "recurring": {"type": "boolean", "description": "Default true"}}},
  "effect": "none", "protocol": "jsonl", "group": "repl",
  "claude": {"names": ["CronCreate"]}
})";

constexpr std::size_t max_jobs = 50;
constexpr std::time_t lifetime = std::time_t{7} * 24 * 60 * 60;

std::time_t now() { return static_cast<std::time_t>(epoch_seconds()); }

/// False if the job has to end first.
bool sleep_until(std::time_t time, const Job& job) {
  Poller poller;
  bool must_end = false;
  const Poller::Watch stop = poller.on_readable(job.stop_requests(), [&] { must_end = true; });
  const Poller::Watch hangup = poller.on_hangup(STDOUT_FILENO, [&] { must_end = true; });
  // In short naps: the poller's clock stands still while the machine is suspended.
  while (!must_end && now() < time)
    poller.wait_until([&] { return must_end; },
                      std::clamp(static_cast<double>(time) - epoch_seconds(), 0.0, 5.0));
  return !must_end;
}

ToolResult create(ToolCall& call) {
  Schedule schedule{.expression = call.arguments.text("cron"),
                    .prompt = call.arguments.filled_text("prompt"),
                    .is_recurring = call.arguments.flag("recurring", true)};
  const CronExpression times(schedule.expression);
  const std::time_t created = now();
  std::optional<std::time_t> next = times.next_after(created);
  if (!next) throw Error("'{}' never matches a date", schedule.expression);
  if (Job::running("cron").size() >= max_jobs)
    throw Error("there are {} jobs already\nhint: remove one with cron_delete", max_jobs);

  const Job job = Job::create("cron", schedule.prompt, Job::Kept::nothing);
  schedule.id = job.id();
  while (next) {
    schedule.next = *next;
    schedule.publish();
    call.finish({.content = "Scheduled " + schedule.line()});
    if (!sleep_until(*next, job)) break;
    write_record(STDOUT_FILENO,
                 record("job.prompt", {{"id", job.id()}, {"content", schedule.prompt}}));
    const bool goes_on = schedule.is_recurring && now() - created < lifetime;
    next = goes_on ? times.next_after(now()) : std::nullopt;
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, create}); }
