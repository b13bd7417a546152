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

Json checked_images(const Json& given) {
  constexpr const char* shape = "'images' is no list of objects with 'media_type' and 'data'";
  if (!given.is_null() && !given.is_array()) throw Error(shape);
  Json images;
  for (Json image : given.items()) {
    const Json data = image["data"];
    if (!image["media_type"].is_string() || !data.is_string()) throw Error(shape);
    // base64(1) breaks its lines, and providers refuse that.
    if (contains(data.text(), "\n"))
      image.set("data", replace_all(replace_all(data.text(), "\r", ""), "\n", ""));
    images.push(std::move(image));
  }
  return images;
}

bool is_harmless(const std::string& type) {
  return is_among(type, {"tool.result", "job.notice", "job.started", "job.ended", "job.waiting",
                         "request.ask"});
}

Json lost_job_notice(const ToolInvocation& launch, const std::string& id) {
  const std::string summary = fmt::format("The tool '{}' ended without a report", launch.name);
  const std::string content =
      task_notification({{"task-id", id}, {"status", "failed"}, {"summary", summary}});
  return record("job.notice", {{"call", launch.call}, {"id", id}, {"content", content}});
}

}  // namespace raider
