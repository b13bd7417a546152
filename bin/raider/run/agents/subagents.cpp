#include "run/agents/subagents.h"

#include <algorithm>
#include <csignal>

#include "common/os/random.h"
#include "run/agents/briefing.h"
#include "run/agents/recall.h"
#include "stages/history.h"

namespace raider {
namespace {

constexpr double stop_patience_seconds = 8;
constexpr double sigterm_patience_seconds = 1;
constexpr double max_wait_seconds = 600;

Json content(std::string text) { return Json::object({{"content", std::move(text)}}); }

/// What the agent's own journal added must not pass for ours.
Json without_envelope(Json event) { return event.erase("v").erase("seq").erase("run"); }

/// Any tool can make the request, so it must pass as the agent tool's own call would.
void check_right_to_start(const AgentCaller& caller, const ToolInvocation& invocation,
                          const Json& arguments) {
  const Tool* tool = with_role(caller.tools.all(), "start_agent");
  if (tool == invocation.tool) return;
  if (tool == nullptr) throw Error("this run may not start agents");
  ToolInvocation equivalent = invocation;
  equivalent.tool = tool;
  equivalent.arguments = arguments;
  if (const auto refusal = caller.gate.admit(equivalent)) throw Error("{}", *refusal);
}

void check_room_to_run(const AgentCaller& caller, bool is_isolated) {
  caller.budget.before_asking();
  if (!is_isolated) return;
  if (caller.stages.supervisor.runner()) throw Error("--tool-runner makes no worktree");
  if (!caller.options.work_in.empty()) throw Error("a scratch copy has no worktrees");
  if (caller.gate.mode() == Mode::plan) throw Error("plan mode makes no worktree");
}

/// Making a worktree is a write, whichever tool asks for it.
void check_right_to_isolate(const AgentCaller& caller, const ToolInvocation& invocation) {
  ToolInvocation equivalent = invocation;
  equivalent.tool = with_role(caller.tools.known(), "enter_worktree");
  equivalent.arguments = Json::object();
  if (equivalent.tool == nullptr) throw Error("no tool makes worktrees");
  if (const auto refusal = caller.gate.admit(equivalent)) throw Error("{}", *refusal);
}

}  // namespace

Subagents::Subagents(AgentCaller caller)
    : caller_(std::move(caller)), slots_(caller_.agent_spec.has_value()) {
  caller_.gate.on_mode = [this](Mode mode) {
    for (const Agent& agent : agents_)
      if (agent.is_running()) agent.process->send(record("mode", {{"mode", name_of(mode)}}));
  };
  caller_.stages.supervisor.claim = [this](const Json& record) {
    return std::ranges::any_of(
        agents_, [&](Agent& agent) { return agent.process && agent.process->claim(record); });
  };
}

Subagents::~Subagents() { caller_.stages.supervisor.claim = nullptr; }

std::optional<Json> Subagents::serve(const ToolInvocation& invocation, const Json& request) {
  recall();
  for (Agent& agent : agents_)
    if (!agent.is_running()) agent.process.reset();
  if (request["action"] == "start") return start(invocation, request);
  if (request["action"] == "send") return send_message(invocation, request);

  Agent& agent = find(request.string("id"));
  const bool stops = request["action"] == "stop";
  if (stops && !agent.is_running()) throw Error("{} is not running", agent.id);
  if (stops) agent.process->send(record("cancel"));
  if (stops || request["block"].flag())
    caller_.stages.event_loop.wait([&] { return !agent.is_running(); },
                                   std::min(request["timeout"].number(30), max_wait_seconds));
  return stops ? content(fmt::format("Stopped {} ({})", agent.id, agent.description))
               : agent.progress();
}

std::optional<Json> Subagents::start(const ToolInvocation& invocation, const Json& request) {
  check_right_to_start(caller_, invocation, request);
  if (trim(request["prompt"].text()).empty()) throw Error("the prompt is blank");
  const AgentType& type = caller_.types.named(
      request.has("subagent_type") ? request["subagent_type"].text() : "general-purpose");
  const std::size_t number = agents_.size() + 1;
  const bool is_isolated = type.is_isolated || request["isolation"] == "worktree";
  check_room_to_run(caller_, is_isolated);
  if (is_isolated) check_right_to_isolate(caller_, invocation);
  Agent& agent = agents_.emplace_back(Agent{
      .id = fmt::format("agent_{}", number),
      .name = request["name"].text(),
      .type = type.name,
      .description = request["description"].text(),
      .model =
          model_for(request.has("model") ? request["model"].text() : type.model, caller_.settings),
      // Another session has an agent_1 too.
      .worktree = is_isolated ? fmt::format("agent-{}-{}", number, random_hex(4)) : "",
      .can_resume = !type.is_read_only && !caller_.options.no_session,
      .call = invocation.call,
      .is_background = request["run_in_background"].flag()});
  try {
    run(agent, briefing_for(caller_, agent, request["prompt"].text()));
  } catch (const Error&) {
    agents_.pop_back();
    throw;
  }
  if (!agent.is_background) return std::nullopt;
  return content(fmt::format(
      "Started in the background. agentId: {}\nYou will be notified when it ends.", agent.id));
}

Json Subagents::send_message(const ToolInvocation& invocation, const Json& request) {
  Agent& agent = find(request.string("to"));
  const std::string& message = request.string("message");
  if (trim(message).empty()) throw Error("the message is blank");
  if (agent.process && agent.process->is_listening()) {
    agent.process->send(record("steer", {{"content", message}}));
    return content(fmt::format("{} gets it before its next request.", agent.id));
  }
  check_right_to_start(caller_, invocation, Json::object({{"subagent_type", agent.type}}));
  caller_.stages.event_loop.wait([&] { return !agent.is_running(); });
  if (!agent.can_resume || agent.session.empty())
    throw Error("{} has ended and cannot be resumed; start a new agent", agent.id);
  check_room_to_run(caller_, !agent.worktree.empty());
  agent.call = invocation.call;
  agent.is_background = agent.is_resumed = true;
  run(agent, message);
  return content(
      fmt::format("Resumed {} in the background. You will be notified when it ends.", agent.id));
}

void Subagents::run(Agent& agent, const std::string& prompt) {
  const AgentSpec agent_spec = spec_for(caller_, agent);
  const RpcCommand command = command_for(caller_, agent);
  agent.slot = slots_.take(caller_.settings.agents.max_concurrent);
  agent.is_announced = agent.is_silenced = false;
  try {
    agent.process =
        std::make_unique<AgentProcess>(caller_.stages.event_loop.poller(), command, agent_spec,
                                       slots_.descriptor(), handlers_for(agent));
  } catch (const Error&) {
    slots_.release(agent.slot);
    throw;
  }
  agent.process->send(record("prompt", {{"content", prompt}, {"literal", true}}));
  // So that its `agent.started` comes before the result of the call.
  caller_.stages.event_loop.wait([&] { return agent.is_announced; });
}

AgentProcess::Handlers Subagents::handlers_for(Agent& agent) {
  return {
      .on_event = [this, &agent](const Json& event) { on_event(agent, event); },
      .on_end = [this, &agent](const Json& finished) { on_end(agent, finished); },
      .on_report =
          [this](const Json& report) {
            (report["type"] == "model.usage" ? caller_.count_usage : caller_.before_change)(report);
          },
      .may_call = [this] { return !caller_.budget.breach(); },
      .to_supervisor = [this](const Json& record) { caller_.stages.supervisor.send(record); }};
}

Agent& Subagents::find(const std::string& id_or_name) {
  const auto found = std::find_if(agents_.rbegin(), agents_.rend(), [&](const Agent& agent) {
    return !id_or_name.empty() && (agent.id == id_or_name || agent.name == id_or_name);
  });
  if (found != agents_.rend()) return *found;
  if (origin_.empty()) throw Error("there is no agent '{}'", id_or_name);
  throw Error(
      "there is no agent '{}': this session is a fork, and the agents of '{}' stay with it\n"
      "hint: start a new agent",
      id_or_name, origin_);
}

void Subagents::recall() {
  if (std::exchange(has_recalled_, true) || !caller_.options.resumes()) return;
  Recalled recalled =
      recall_agents(recorded_events(caller_.settings.root, caller_.stages.output.await_session(),
                                    {"session.created", "agent.started", "agent.finished"}),
                    caller_.types.all(), caller_.settings.engine.model);
  agents_ = std::move(recalled.agents);
  origin_ = recalled.origin;
}

void Subagents::on_event(Agent& agent, const Json& event) {
  const std::string type = event["type"].text();
  Output& output = caller_.stages.output;
  if (type == "worktree.entered") agent.kept_worktree = event;
  if (type == "worktree.exited" && event["removed"].flag()) agent.kept_worktree = {};
  if (type == "model.usage")
    agent.last_tokens = event["input_tokens"].integer() + event["output_tokens"].integer();
  if (is_among(type, {"permission.asked", "question.asked"}) && !agent.is_background &&
      caller_.person != nullptr)
    questions_.push_back({&agent, event});
  if (type == "run.started" && !std::exchange(agent.is_announced, true)) {
    agent.session = event["session"].text();
    output.emit(agent.started_event());
  }
  // The person must hear of what failed or was refused down there, too.
  if (type == "hook.message" ||
      (type == "hook.ran" && event["hook_event"].text().starts_with("Subagent")))
    output.emit(without_envelope(event));
  if (type == "notice") output.notice(fmt::format("{}: {}", agent.id, event["text"].text()));
  if (type == "turn.retry")
    output.notice(fmt::format("{}: {}; trying again", agent.id, event["error"].text()));
  if (type != "permission.denied" || event["by"] == "user") return;
  output.notice(fmt::format("refused '{}' to {}: {}", event["tool"].text(), agent.id,
                            event["reason"].text()));
}

void Subagents::on_end(Agent& agent, const Json& finished) {
  agent.end = AgentEnd::of(finished);
  slots_.release(agent.slot);
  for (Json refusal : finished["denied"].items())
    denied_.push_back(refusal.set("call", agent.call).set("agent", agent.id));
  std::erase_if(questions_, [&](const Question& question) { return question.agent == &agent; });
  if (!std::exchange(agent.is_announced, true)) caller_.stages.output.emit(agent.started_event());
  caller_.stages.output.emit(agent.finished_event());
  if (agent.is_silenced) return;
  if (agent.is_background)
    caller_.inbox.notifications.push_back(agent.notification());
  else
    caller_.stages.supervisor.answer(agent.call, agent.result());
}

void Subagents::relay_question() {
  const auto [agent, event] = questions_.front();
  questions_.pop_front();
  Json question = without_envelope(event);
  question.set("call", agent->call).set("agent", agent->id);
  caller_.stages.output.emit(question);
  Json answer = caller_.person->answer_to(question).value_or(
      Json::object({{"answer", "no"}, {"dismissed", true}}));
  caller_.gate.remember(event, answer);
  pass_on_rights();
  if (agent->is_running())
    agent->process->send(answer.set("type", "answer").set("call", event["call"]).erase("id"));
}

void Subagents::pass_on_rights() {
  if (!has_running()) return;
  const Json rights = caller_.rights().to_json();
  for (const Agent& agent : agents_)
    if (agent.is_running()) agent.process->hand_down(rights);
}

bool Subagents::has_running() const { return std::ranges::any_of(agents_, &Agent::is_running); }

void Subagents::cancel_all() {
  for (Agent& agent : agents_)
    if (agent.is_running() && !std::exchange(agent.is_silenced, true))
      agent.process->send(record("cancel"));
}

void Subagents::stop(bool background_too) {
  const auto must_end = [&](const Agent& agent) {
    return agent.is_running() && (background_too || !agent.is_background);
  };
  const auto have_ended = [&] { return std::ranges::none_of(agents_, must_end); };
  questions_.clear();
  if (have_ended()) return;
  for (Agent& agent : agents_) {
    if (!must_end(agent)) continue;
    agent.is_silenced = true;
    agent.process->send(record("cancel"));
  }
  caller_.stages.event_loop.wait_briefly(have_ended, stop_patience_seconds);
  const auto signal_all = [&](int signal) {
    for (const Agent& agent : agents_)
      if (must_end(agent)) agent.process->signal(signal);
  };
  Poller& poller = caller_.stages.event_loop.poller();
  signal_all(SIGTERM);  // which lets each record its end
  if (poller.wait_until(have_ended, sigterm_patience_seconds)) return;
  signal_all(SIGKILL);
  poller.wait_until(have_ended);
}

}  // namespace raider
