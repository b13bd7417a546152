#include "stages/supervisor.h"

#include "common/error.h"
#include "common/install.h"

namespace raider {
namespace {

constexpr double cancel_patience_seconds = 5;

}  // namespace

Supervisor::~Supervisor() {
  if (!stage_) return;
  dismiss();
  control_.poller().wait_until([this] { return stage_->exited(); }, cancel_patience_seconds);
}

void Supervisor::start(const Launch& launch) { send_call(launch, false); }

ToolResult Supervisor::take_result(const std::string& call) {
  return std::move(results_.extract(call).mapped());
}

void Supervisor::cancel() {
  if (running_.empty()) return;
  send(record("cancel"));
  control_.wait_briefly([this] { return running_.empty() || stage_->is_lost(); },
                        cancel_patience_seconds);
  if (!running_.empty()) control_.fail("error", "raider-supervise did not answer a cancel");
}

std::string Supervisor::preview(const Launch& launch) {
  if (!launch.tool->has_preview) return "";
  Launch trial = launch;
  trial.call += "-preview";
  send_call(trial, true);
  control_.wait([&] { return has_result(trial.call); });
  const ToolResult result = take_result(trial.call);
  return result.ok() ? result.content : "";
}

std::vector<std::string> Supervisor::resolve(const std::string& root,
                                             const std::vector<std::string>& paths) {
  if (paths.empty()) return {};
  send(record("resolve", {{"id", ++resolutions_}, {"root", root}, {"paths", paths}}));
  control_.wait([this] { return resolved_["id"].integer() == resolutions_; });
  for (std::size_t i = 0; i < paths.size(); ++i)
    if (!resolved_["paths"].item(i).is_string())
      throw Error("cannot resolve the path '{}'", one_line(paths[i], 200));
  return resolved_["paths"].strings();
}

void Supervisor::reset(std::string_view scope) {
  results_.clear();
  if (stage_) send(record("reset", {{"scope", scope}}));
}

void Supervisor::dismiss() {
  if (stage_) stage_->dismiss();
}

void Supervisor::send(const Json& record) {
  try {
    if (!stage_)
      stage_.emplace(control_, Command{.argv = {find_program("raider-supervise")}}, "error",
                     [this](const Json& told) { on_record(told); });
  } catch (const Error& error) {
    throw Outcome::failed("error", error.what());
  }
  stage_->send(record);
}

void Supervisor::send_call(const Launch& launch, bool as_preview) {
  const Tool& tool = *launch.tool;
  Json call = record("tool.call", {{"call", launch.call},
                                   {"name", tool.name},
                                   {"arguments", launch.arguments},
                                   {"root", launch.root},
                                   {"context", launch.context},
                                   {"timeout", tool.timeout_seconds}});
  call.set_if_any("program", tool.program).set_if_any("preview", as_preview);
  call.set_if_any("env", launch.environment).set_if_any("sandbox", launch.sandbox);
  call.set_if_any("keys", launch.keys);
  if (tool.speaks_jsonl) call.set("protocol", "jsonl");
  send(call);
  running_.insert(launch.call);
}

void Supervisor::on_record(const Json& record) {
  const std::string call = record["call"].text();
  if (record["type"] == "tool.result" && running_.erase(call) > 0)
    results_[call] = {record["status"].text(), record["content"].text(), record["images"]};
  else if (record["type"] == "resolved")
    resolved_ = record;
  else if (record["type"] == "job.notice")
    notices_.push_back(record["content"].text());
}

}  // namespace raider
