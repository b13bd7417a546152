// raider-tool-cron_delete: ends a cron job.
#include "common/tool/job.h"
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "cron_delete",
  "description": "Remove a scheduled prompt.",
  "parameters": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}},
  "effect": "none", "group": "repl",
  "claude": {"names": ["CronDelete"]}
})";

ToolResult end_job(const ToolCall& call) {
  const std::string id = call.arguments.text("id");
  std::optional<Job> job = id.starts_with("cron_") ? Job::open(id) : std::nullopt;
  if (!job || job->wait(0))
    throw Error("no cron job has the id '{}'\nhint: cron_list shows them", id);
  job->stop();
  return {.content = "Removed " + id};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, end_job}); }
