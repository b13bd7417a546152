// raider-tool-bash_output: the state of a background shell, and what it has printed since.
#include "agent_job.h"
#include "common/regex/regex.h"
#include "common/tool/job.h"
#include "excerpt.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "bash_output",
  "description": "The status and new output of a background shell or agent.",
  "parameters": {"type": "object", "required": ["bash_id"], "properties": {
    "bash_id": {"type": "string"},
    "filter": {"type": "string"},
    "block": {"type": "boolean", "description": "Wait for it to end"},
    "timeout": {"type": "integer", "description": "Seconds; default 30"}}},
  "effect": "read", "protocol": "jsonl", "timeout": 610,
  "unlisted": ["filter"],
  "claude": {"names": ["TaskOutput", "BashOutput"], "arguments": {"bash_id": "task_id"},
             "milliseconds": ["timeout"]},
  "aliases": {"arguments": {"id": "bash_id", "shell_id": "bash_id"}}
})";

ToolResult report(ToolCall& call) {
  const ToolArguments& arguments = call.arguments;
  const std::string id = arguments.text("bash_id");
  const bool blocks = arguments.flag("block");
  const double timeout = bounded_timeout(arguments.integer("timeout", 0), 30);
  std::optional<Job> job = Job::open(id);
  if (!job)
    return ask_about_agent(
        call, id, Json::object({{"action", "output"}, {"block", blocks}, {"timeout", timeout}}));
  std::function<bool(std::string_view)> keeps;
  if (arguments.has("filter"))
    keeps = [filter = Regex(arguments.text("filter"))](std::string_view line) {
      return filter.occurs_in(line);
    };
  const std::optional<JobEnd> end = job->wait(blocks ? timeout : 0);
  if (!end) print_waiting(id);

  std::string text = "<status>running</status>";
  Job::Leave leave = keeps ? Job::Leave::line : Job::Leave::character;
  if (end) {
    leave = Job::Leave::nothing;
    text = end->killed ? "<status>killed</status>"
                       : fmt::format("<status>completed</status>\n\n<exit_code>{}</exit_code>",
                                     end->exit_code);
  }
  const ExcerptOptions options{
      .size = excerpt_size(call.context), .spool = job->spool(), .keeps = keeps};
  if (const std::string output = excerpt(job->take_output(leave), options); !output.empty())
    text += fmt::format("\n\n<stdout>\n{}\n</stdout>", output);
  return {.content = text};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, report}); }
