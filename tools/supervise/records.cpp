#include "records.h"

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/raider/notification.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_result_characters = 120'000;

}  // namespace

Json tool_result(std::string_view call, std::string_view status, std::string_view content) {
  return record("tool.result",
                {{"call", call},
                 {"status", status},
                 {"content", cut_middle(to_utf8(std::string(content)), max_result_characters)}});
}

bool is_harmless(const std::string& type) {
  return is_among(type, {"tool.result", "tool.progress", "job.notice", "job.started", "job.ended",
                         "job.waiting", "request.ask"});
}

std::string sandbox_remark(std::string_view content) {
  const std::string text = lower_case(content);
  for (const char* sign : {"read-only file system", "permission denied", "resource busy",
                           "unreachable", "resolve host", "name resolution", "eai_again",
                           "enotfound", "unable to read sha1 file", "bad object"})
    if (contains(text, sign)) return "\nIt ran in the sandbox, which may be the cause.";
  return "";
}

Json lost_job_notice(const ToolInvocation& launch, const std::string& id) {
  const std::string summary = fmt::format("The tool '{}' ended without a report", launch.name);
  const std::string content =
      task_notification({{"task-id", id}, {"status", "failed"}, {"summary", summary}});
  return record("job.notice", {{"call", launch.call}, {"id", id}, {"content", content}});
}

}  // namespace raider
