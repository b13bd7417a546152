#include "stages/supervisor.h"

#include <unistd.h>

#include <algorithm>

#include "common/os/descendants.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr double cancel_patience_seconds = 5;

}  // namespace

Supervisor::Supervisor(EventLoop& event_loop, Mcp* mcp) : event_loop_(event_loop), mcp_(mcp) {
  if (mcp_ != nullptr) mcp_->on_result = [this](const Json& result) { receive(result); };
}

Supervisor::~Supervisor() {
  dismiss();
  if (stage_) stage_->await_exit();
  if (runner_) runner_->stage().await_exit();
}

void Supervisor::connect(const Options& options, const Settings& settings) {
  if (!options.tool_runner.empty())
    runner_.emplace(event_loop_, options, settings, [this](const Json& told) { receive(told); });
}

void Supervisor::start(const ToolInvocation& invocation) { send_call(invocation, false); }

pid_t Supervisor::local_pid() {
  if (!stage_)
    stage_.emplace(event_loop_, state_.supervise_command(), "error",
                   [this](const Json& told) { receive(told); });
  return stage_->pid();
}

bool Supervisor::has_processes() const {
  // Just after a result, a built-in tool may be ending and the next starting. Either has no child.
  const auto is_at_work = [this](pid_t pid) {
    const std::optional<ProcessStat> process =
        pid == standby_ ? std::nullopt : stat_of_process(pid);
    if (!process) return false;
    // The sandbox puts bwrap between us and a tool, in the session that was made for the tool.
    const std::optional<ProcessStat> leader = stat_of_process(::getsid(pid));
    const bool is_tools_own =
        process->parent == stage_->pid() || (leader && leader->parent == stage_->pid());
    return !is_tools_own || !(process->name.starts_with("raider-") || process->name == "bwrap");
  };
  return stage_ && std::ranges::any_of(descendants_of(stage_->pid()), is_at_work);
}

bool Supervisor::has_leftovers() const {
  if (!stage_) return false;
  const std::vector<pid_t> all = descendants_of(stage_->pid());
  return std::ranges::any_of(all, [&](pid_t pid) {
    const pid_t leader = ::getpgid(pid);
    // A tool that is just being started is still in its supervisor's group.
    return leader > 0 && leader != ::getpgid(stage_->pid()) && std::ranges::count(all, leader) == 0;
  });
}

ToolResult Supervisor::take_result(const std::string& call) {
  return std::move(results_.extract(call).mapped());
}

void Supervisor::answer(const std::string& call, Json answer) {
  if (running_.contains(call)) send(answer.set("type", "tool.answer").set("call", call));
}

void Supervisor::cancel() {
  cancel(std::set(running_));
  requests_.clear();
}

void Supervisor::cancel(const std::set<std::string>& calls) {
  const auto is_running = [this](const std::string& call) { return running_.contains(call); };
  const auto have_ended = [&] { return std::ranges::none_of(calls, is_running); };
  if (have_ended()) return;
  for (const std::string& call : calls) send(record("cancel", {{"call", call}}));
  event_loop_.wait_briefly([&] { return have_ended() || !event_loop_.failure().empty(); },
                           cancel_patience_seconds);
  if (!have_ended()) event_loop_.fail("error", "raider-supervise did not answer a cancel");
}

std::string Supervisor::preview(const ToolInvocation& invocation) {
  if (!invocation.tool->has_preview) return "";
  ToolInvocation trial = invocation;
  trial.call += "-preview";
  send_call(trial, true);
  event_loop_.wait([&] { return has_result(trial.call); });
  const ToolResult result = take_result(trial.call);
  return result.ok() ? result.content : "";
}

std::vector<std::string> Supervisor::resolve(const std::string& root,
                                             const std::vector<std::string>& paths) {
  if (paths.empty()) return {};
  await_resolved(record("resolve", {{"root", root}, {"paths", paths}}));
  for (std::size_t i = 0; i < paths.size(); ++i)
    if (!resolved_["paths"].item(i).is_string())
      throw Error("cannot resolve the path '{}'", one_line(paths[i], 200));
  return resolved_["paths"].strings();
}

Json Supervisor::expand(const std::string& root, const std::vector<std::string>& patterns) {
  await_resolved(record("resolve", {{"root", root}, {"patterns", patterns}}));
  return resolved_["matches"];
}

void Supervisor::await_resolved(Json request) {
  const std::string id = std::to_string(++resolutions_);
  send(request.set("id", id));
  event_loop_.wait([&] { return resolved_["id"].text() == id; });
}

void Supervisor::reset(std::string_view scope) {
  results_.clear();
  if (stage_ || runner_ || uplink) send(record("reset", {{"scope", scope}}));
}

void Supervisor::dismiss() {
  if (stage_) stage_->dismiss();
  if (runner_) runner_->stage().dismiss();
  if (mcp_ != nullptr) mcp_->dismiss();
}

void Supervisor::send(const Json& record) {
  if (uplink) return uplink(record);
  if (record.has("server")) at_mcp_.insert(record["call"].text());
  if (mcp_ != nullptr && at_mcp_.contains(record["call"].text())) return mcp_->send(record);
  const std::optional<Json> for_here = runner_ ? runner_->forward(record) : std::optional(record);
  if (!for_here) return;
  try {
    local_pid();
    stage_->send(*for_here);
  } catch (const Error& error) {
    event_loop_.fail("error", error.what());
  }
}

void Supervisor::send_call(const ToolInvocation& invocation, bool as_preview) {
  const Tool& tool = *invocation.tool;
  Json call = record("tool.call", {{"call", invocation.call},
                                   {"name", tool.name},
                                   {"arguments", invocation.arguments},
                                   {"root", invocation.root},
                                   {"context", invocation.context},
                                   {"timeout", tool.timeout_seconds}});
  call.set_if_any("program", tool.program).set_if_any("server", tool.server);
  call.set_if_any("env", invocation.environment).set_if_any("keys", invocation.keys);
  call.set_if_any("sandbox", invocation.sandbox).set_if_any("preview", as_preview);
  call.set_if_any("changes",
                  !as_preview && (tool.effect == Effect::write || tool.effect == Effect::code));
  // Neither a key nor the Hall is to be had behind --tool-runner.
  call.set_if_any("here",
                  !invocation.keys.empty() || (tool.group == "hall" && tool.program.empty()));
  if (tool.speaks_jsonl) call.set("protocol", "jsonl").set("standby", true);
  results_.erase(invocation.call);
  send(call);
  running_.insert(invocation.call);
}

void Supervisor::receive(const Json& record) {
  const std::string type = record["type"].text();
  const std::string call = record["call"].text();
  if (type == "standby" && call.empty()) {
    standby_ = static_cast<pid_t>(record["pid"].integer());
    return;
  }
  if (type == "tool.result") at_mcp_.erase(call);
  if (on_any) on_any(record);
  if (claim && claim(record)) return;
  if (type == "tool.result") {
    const bool is_waiting = waiting_.erase(call) > 0;
    if (running_.erase(call) > 0)
      results_[call] = {record["status"].text(), record["content"].text(), record["images"],
                        is_waiting};
  } else if (type == "resolved") {
    resolved_ = record;
  } else if (type == "job.waiting") {
    waiting_.insert(call);
  } else if (type.starts_with("request.")) {
    if (running_.contains(call)) requests_.push_back(record);
  } else if (on_event) {
    on_event(record);
  }
}

}  // namespace raider
