#include "run/agents/agent_process.h"

#include <csignal>

#include "core/outcome.h"

namespace raider {

AgentProcess::AgentProcess(Poller& poller, Command command, const AgentSpec& agent_spec, int slots,
                           Handlers handlers)
    : prefix_(agent_spec.id + '.'),
      rights_(agent_spec.rights.to_json()),
      handlers_(std::move(handlers)) {
  const Fd spec_file = Fd::in_memory(agent_spec.to_json().dump());
  auto [ours, theirs] = socket_pair();
  command.descriptors.insert({{spec_descriptor, spec_file.get()},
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

// The rights go by way of the uplink, where they cannot be overtaken by the result of a call.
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
  if (type == "model.usage" || type == "change.due") return handlers_.on_report(record);
  // It has not yet read the cancel that the budget sent it.
  if (type == "tool.call" && !handlers_.may_call())
    return to_uplink_->send(
        Json::object({{"type", "tool.result"}, {"call", record["call"]}, {"status", "cancelled"}}));
  const char* key = type == "resolve" ? "id" : "call";
  if (record.has(key)) record.set(key, prefix_ + record[key].text());
  if (type == "tool.call" || type == "reset") record.set("state", prefix_ + record["state"].text());
  if (type == "tool.call") open_calls_.insert(record["call"].text());
  handlers_.to_supervisor(record);
}

void AgentProcess::on_exit(ExitStatus status) {
  from_uplink_->drain();
  for (const std::string& call : open_calls_)
    handlers_.to_supervisor(record("cancel", {{"call", call}}));
  handlers_.on_end(finished_.is_null()
                       ? Outcome::failed("error", "its raider " + status.text()).event(0)
                       : finished_);
}

}  // namespace raider
