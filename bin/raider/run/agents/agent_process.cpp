#include "run/agents/agent_process.h"

#include <csignal>

#include "common/raider/install.h"
#include "run/conversation.h"

namespace raider {
namespace {

/// The options that shape a context; its rights and its engine come with the role.
bool is_passed_on(std::string_view word) {
  return is_among(word.substr(2, word.find('=') - 2),
                  {"bare", "claude", "openai", "codex", "skills", "pack", "no-pack", "detect",
                   "no-detect", "trust", "no-session", "max-iterations", "fallback", "option",
                   "max-tokens", "max-cost", "work-in"});
}

Command command_for(const Conversation& caller, const AgentSpec& agent_spec,
                    const std::string& session) {
  Command command{.argv = {find_program("raider"), "--rpc", "--subagent", "--root",
                           caller.settings.root, "--engine", agent_spec.engine.engine}};
  for (const std::string& word : caller.options.forwarded)
    if (is_passed_on(word)) command.argv.push_back(word);
  if (!session.empty())
    command.argv.insert(command.argv.end(), {"--session", session, "--history", "full"});
  return command;
}

}  // namespace

AgentProcess::AgentProcess(Conversation& caller, const AgentSpec& agent_spec,
                           const std::string& session, int slots, Handlers handlers)
    : caller_(caller),
      prefix_(agent_spec.id + '.'),
      rights_(agent_spec.rights.to_json()),
      handlers_(std::move(handlers)) {
  Poller& poller = caller.stages.event_loop.poller();
  Command command = command_for(caller, agent_spec, session);
  const Fd keys = caller.settings.keys.hand_over_all(command);
  const Fd role_file = Fd::in_memory(agent_spec.to_json().dump());
  auto [ours, theirs] = socket_pair();
  command.descriptors.insert({{role_descriptor, role_file.get()},
                              {uplink_descriptor, theirs.get()},
                              {slots_descriptor, slots}});
  const auto on_garbage = [this](const std::string&) { signal(SIGKILL); };
  process_.emplace(poller, command,
                   Coprocess::Handlers{.on_record = [this](const Json& event) { on_event(event); },
                                       .on_malformed = on_garbage,
                                       .on_exit = [this](ExitStatus status) { on_exit(status); }});
  to_uplink_.emplace(poller, Fd::duplicate(ours.get()));
  from_uplink_.emplace(
      poller, std::move(ours),
      RecordReader::Handlers{.on_record = [this](const Json& record) { on_uplink(record); },
                             .on_malformed = on_garbage});
}

// By way of the uplink, where it cannot be overtaken by the result of a call.
void AgentProcess::hand_down(const Json& rights) {
  if (rights == rights_) return;
  Json told = rights_ = rights;
  to_uplink_->send(told.set("type", "rights"));
}

bool AgentProcess::claim(Json record) {
  const char* key = record["type"] == "resolved" ? "id" : "call";
  const std::string id = record[key].text();
  if (!id.starts_with(prefix_) || has_ended()) return false;
  if (record["type"] == "tool.result") open_calls_.erase(id);
  to_uplink_->send(record.set(key, id.substr(prefix_.size())));
  return true;
}

void AgentProcess::on_event(const Json& event) {
  if (event["type"] == "run.finished") {
    finished_ = event;
    process_->input().close();
  }
  handlers_.on_event(event);
}

void AgentProcess::on_uplink(Json record) {
  const std::string type = record["type"].text();
  if (type == "model.usage") return caller_.count_usage(record);
  // It has not yet read the cancel that the budget sent it.
  if (type == "tool.call" && caller_.budget.breach())
    return to_uplink_->send(
        Json::object({{"type", "tool.result"}, {"call", record["call"]}, {"status", "cancelled"}}));
  if (type == "change.due") return caller_.checkpoints.before_foreign(record);
  const char* key = type == "resolve" ? "id" : "call";
  if (record.has(key)) record.set(key, prefix_ + record[key].text());
  if (type == "tool.call" || type == "reset") record.set("state", prefix_ + record["state"].text());
  if (type == "tool.call") open_calls_.insert(record["call"].text());
  caller_.stages.supervisor.send(record);
}

void AgentProcess::on_exit(ExitStatus status) {
  from_uplink_->drain();
  for (const std::string& call : open_calls_)
    caller_.stages.supervisor.send(record("cancel", {{"call", call}}));
  handlers_.on_end(finished_.is_null()
                       ? Outcome::failed("error", "its raider " + status.text()).event(0)
                       : finished_);
}

}  // namespace raider
