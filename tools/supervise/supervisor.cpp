#include "supervisor.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "common/os/descendants.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/expand.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/tool/parent.h"
#include "records.h"

namespace raider {
namespace {

constexpr double grace_seconds = 0.5;
constexpr double flush_seconds = 1;

Json resolved(const std::string& root, const Json& path) {
  try {
    const std::string real = real_path(join_path(root, path.text()));
    // JSON would garble it, and the policy would then judge another file.
    return path.is_string() && is_utf8(real) ? Json(real) : Json();
  } catch (const Error&) {
    return nullptr;
  }
}

Json expanded(const std::string& root, const Json& pattern) {
  try {
    return expand_glob(root, pattern.text());
  } catch (const Error&) {
    return nullptr;
  }
}

/// What a driver on another machine has to know of this one.
Json greeting(const Json& root) {
  Json hello = record("hello", {{"version", version()}});
  if (const auto home = get_env("HOME")) hello.set_if_any("home", resolved("/", *home));
  if (is_directory(root.text())) hello.set_if_any("root", resolved(".", root));
  return hello;
}

Activity activity_of(const std::list<ToolProcess>& tools) {
  Activity activity;
  for (const ToolProcess& tool : tools) {
    const bool is_inside = tool.launch().is_sandboxed;
    activity.has_tools |= is_inside;
    activity.works_inside |= is_inside && tool.is_working();
    activity.works_outside |= !is_inside && tool.launch().may_change_files && tool.is_working();
  }
  return activity;
}

}  // namespace

Supervisor::Supervisor()
    : out_(poller_, Fd::duplicate(STDOUT_FILENO)),
      signals_(poller_, {SIGCHLD, SIGINT, SIGTERM, SIGHUP},
               [this](int signal) { on_signal(signal); }),
      in_(poller_, Fd::duplicate(STDIN_FILENO),
          {.on_record = [this](const Json& command) { obey(command); },
           .on_malformed = [](const std::string& problem) { throw Error("{}", problem); },
           .on_end = [this] { ending_ = true; }}),
      reader_gone_(poller_.on_hangup(STDOUT_FILENO, [this] { ending_ = true; })) {
  become_parent();
}

Supervisor::~Supervisor() { end_tools(); }

int Supervisor::run() {
  while (!ending_ && out_.error() == 0) {
    poller_.wait_once();
    for (ToolProcess& tool : tools_)
      if (tool.take_offer())
        out_.send(record("standby", {{"pid", standby_.prepare(tool.launch())}}));
    tools_.remove_if([](const ToolProcess& tool) { return tool.is_over(); });
    sandbox_.tidy(activity_of(tools_));
  }
  ending_ = true;
  end_tools();
  poller_.wait_until([this] { return out_.backlog() == 0; }, flush_seconds);
  return ending_signal_;
}

void Supervisor::obey(const Json& command) {
  if (ending_) return;
  const Json type = command["type"];
  try {
    if (type == "tool.call") return start(command);
    if (type == "resolve") return resolve(command);
    if (type == "hello") return out_.send(greeting(command["root"]));
    if (type == "reset") return state_.reset(command["state"].text(), command.string("scope"));
    for (ToolProcess& tool : tools_) {
      const bool is_named = command["call"].text() == tool.launch().call;
      if (!tool.is_open()) continue;
      if (type == "tool.answer" && is_named) tool.answer(command);
      if (type == "cancel" && (is_named || !command.has("call"))) tool.cancel();
    }
  } catch (const Error& error) {
    throw Error("line {}: {}", in_.line_number(), error.what());
  }
}

void Supervisor::start(const Json& call) {
  const std::string& id = call.string("call");
  const std::string& name = call.string("name");
  try {
    ToolInvocation launch = ToolInvocation::from(call, state_.path(call["state"].text()), sandbox_);
    std::optional<PipedChild> stood_by = standby_.take(launch);
    tools_.emplace_back(poller_, out_, std::move(launch), std::move(stood_by));
  } catch (const Error& error) {
    out_.send(
        tool_result(id, "failed", fmt::format("cannot run the tool '{}': {}", name, error.what())));
  }
}

void Supervisor::resolve(const Json& command) {
  Json paths = Json::array();
  for (const Json& path : command["paths"].items())
    paths.push(resolved(command["root"].text(), path));
  Json matches;
  for (const Json& pattern : command["patterns"].items())
    matches.push(expanded(command["root"].text(), pattern));
  Json reply = record("resolved", {{"id", command["id"]}, {"paths", paths}});
  out_.send(reply.set_if_any("matches", matches));
}

void Supervisor::on_signal(int signal) {
  if (signal != SIGCHLD) {
    ending_signal_ = signal;
    ending_ = true;
    return;
  }
  reap_children([this](pid_t pid) {
    if (sandbox_.take_exit(pid)) return true;
    if (standby_.has_pid(pid)) {
      standby_.dismiss();
      return true;
    }
    const auto tool =
        std::ranges::find_if(tools_, [&](const ToolProcess& each) { return each.has_pid(pid); });
    if (tool != tools_.end()) tool->on_exit();
    return tool != tools_.end();
  });
}

void Supervisor::end_tools() {
  standby_.dismiss();
  end_descendants(grace_seconds);
  for (ToolProcess& tool : tools_) tool.abandon();
  tools_.clear();
  sandbox_.end();
}

}  // namespace raider
