#include "front/rpc_server.h"

#include <unistd.h>

#include "front/model_settings.h"
#include "front/slash/mentions.h"
#include "front/slash/reports.h"
#include "front/slash/resources.h"
#include "front/slash/sessions.h"
#include "front/status.h"
#include "project/trust.h"
#include "run/worktree.h"

namespace raider {
namespace {

constexpr std::size_t max_waiting = 10'000;
constexpr std::size_t max_waiting_size = 64 * MiB;

Json failure(const std::string& error) { return Json::object({{"error", error}}); }

/// The modes that Shift-Tab goes through, which are all but bypassPermissions.
Mode next_mode(Gate& gate) {
  switch (gate.mode()) {
    case Mode::standard: return Mode::accept_edits;
    case Mode::accept_edits: return Mode::automatic;
    case Mode::automatic: return gate.sandbox_problem().empty() ? Mode::sandboxed : Mode::plan;
    case Mode::sandboxed: return Mode::plan;
    default: return Mode::standard;
  }
}

}  // namespace

RpcServer::RpcServer(Stages& stages, const Options& options, Settings& settings,
                     std::optional<AgentSpec> agent_spec)
    : c_(stages, options, settings, this, std::move(agent_spec)),
      finder_(stages.event_loop.poller()),
      commands_(
          stages.event_loop.poller(), Fd::duplicate(STDIN_FILENO),
          {.on_record = [this](const Json& command) { on_command(command); },
           .on_malformed = [this](const std::string& problem) { reply({}, failure(problem)); }}) {
  // A tool's progress is only for a person, so no other way to run raider passes it on.
  auto& on_tool_event = stages.supervisor.on_event;
  if (c_.agent_spec) return;
  on_tool_event = [&stages, otherwise = on_tool_event](const Json& event) {
    if (event["type"] != "tool.progress") return otherwise(event);
    stages.output.emit(
        record("tool.progress", {{"call", event["call"]}, {"content", event["content"].text()}}));
  };
}

Exit RpcServer::serve() {
  EventLoop& event_loop = c_.stages.event_loop;
  c_.resume();
  Json ready = status_of(c_);
  if (c_.options.resumes() && !c_.agent_spec) ready.set_if_any("recent", recent_messages(c_));
  c_.stages.output.emit(ready.set("type", "ready"));
  c_.show_warnings();
  while (true) {
    event_loop.poller().wait_until([&] {
      return !queue_.empty() || has_work_of_its_own() || commands_.ended() ||
             event_loop.is_leaving();
    });
    if (event_loop.is_leaving() ||
        (commands_.ended() && (queue_.empty() || c_.options.interactive)))
      break;
    is_busy_ = true;
    if (queue_.empty())
      run_unasked();
    else
      act_on_next();
    is_busy_ = is_running_ = false;
    event_loop.forget_stop();
  }
  event_loop.poller().wait_until(
      [&] { return !finder_.is_searching() || c_.options.interactive || event_loop.is_leaving(); });
  event_loop.forget_stop();
  c_.end("prompt_input_exit");
  return exit_;
}

bool RpcServer::is_there() const {
  return !commands_.ended() && (!c_.agent_spec || c_.agent_spec->may_ask);
}

std::optional<Json> RpcServer::answer_to(const Json& question) {
  asked_ = question["call"].text();
  answer_.reset();
  c_.stages.event_loop.wait([this] { return answer_ || !is_there(); });
  return answer_;
}

void RpcServer::on_command(const Json& record) {
  try {
    const rpc::Command command = rpc::parse_command(record);
    if (const auto* files = std::get_if<rpc::Files>(&command))
      return finder_.find(c_.gate.root(), files->query,
                          [this, record](Json found) { reply(record, std::move(found)); });
    const auto* at_once = std::get_if<rpc::AtOnce>(&command);
    if (at_once == nullptr) return enqueue(record.dump());
    if (const auto* steer = std::get_if<rpc::Steer>(at_once); steer != nullptr && !is_running_) {
      Json prompt = literal_prompt(steer->content);
      return enqueue(prompt.set("id", record["id"]).dump());
    }
    reply(record, std::visit([this](const auto& one) { return act(one); }, *at_once));
  } catch (const Error& error) {
    reply(record, failure(fmt::format("line {}: {}", commands_.line_number(), error.what())));
  }
}

void RpcServer::enqueue(std::string command) {
  check_room_for(command.size());
  queued_size_ += command.size();
  queue_.push_back(std::move(command));
}

void RpcServer::check_room_for(std::size_t size) const {
  for (const std::string& text : c_.inbox.steering) size += text.size();
  if (queue_.size() + c_.inbox.steering.size() >= max_waiting ||
      queued_size_ + size > max_waiting_size)
    throw Error("at most {} commands and {} can wait\nhint: send more after a reply", max_waiting,
                size_text(max_waiting_size));
}

void RpcServer::act_on_next() {
  const Json record = Json::parse(queue_.front());
  queued_size_ -= queue_.front().size();
  queue_.pop_front();
  try {
    reply(record, std::visit([this](const auto& one) { return act(one); },
                             std::get<rpc::InTurn>(rpc::parse_command(record))));
  } catch (const Outcome& stop) {
    c_.stages.engine.cancel();
    reply(record, failure(stop.text.empty() ? "cancelled" : stop.text));
  } catch (const Error& error) {
    reply(record, failure(error.what()));
  }
}

Json RpcServer::act(const rpc::Prompt& command) {
  const std::string& line = command.content;
  SlashResult meaning = !command.is_literal    ? interpret(c_, line, true)
                        : command.has_mentions ? with_resources(c_, line)
                                               : Prompt{.text = line};
  auto* prompt = std::get_if<Prompt>(&meaning);
  if (prompt == nullptr) {
    SlashReply told = reply_in(std::move(meaning));
    return told.members.set("text", told.text);
  }
  if (command.has_mentions) *prompt = with_mentioned_files(c_, *prompt);
  prompt->images = command.images;
  c_.shows_previews = command.wants_previews;
  if (c_.agent_spec && !c_.agent_spec->worktree.empty())
    prompt->prepare = [this] { enter_own_worktree(c_, c_.agent_spec->worktree); };
  run(*prompt);
  return {};
}

Json RpcServer::act(const rpc::Clear& /*command*/) {
  c_.clear();
  return {};
}

Json RpcServer::act(const rpc::Trust& /*command*/) {
  grant_trust(c_.settings);
  c_.reload();
  return {};
}

Json RpcServer::act(const rpc::Servers& command) {
  c_.set_client_servers(command.by_name);
  return {};
}

Json RpcServer::act(const rpc::Tools& /*command*/) { return offered_tools_of(c_); }

Json RpcServer::act(const rpc::Call& command) {
  const ToolResult result = run_call(c_, {"c1", command.name, command.arguments});
  Json fields = Json::object({{"status", result.status}, {"content", result.content}});
  return fields.set_if_any("images", result.images);
}

Json RpcServer::act(const rpc::Stats& /*command*/) { return model_stats(c_); }

Json RpcServer::act(const rpc::Configure& command) {
  return change_model_settings(c_, command.model, command.effort);
}

Json RpcServer::act(const rpc::Models& /*command*/) { return offered_models_of(c_); }

Json RpcServer::act(const rpc::SetUp& command) { return set_up(command.answers, c_.settings); }

Json RpcServer::act(const rpc::Steer& command) {
  check_room_for(command.content.size());
  c_.inbox.steering.push_back(command.content);
  return {};
}

Json RpcServer::act(const rpc::Cancel& /*command*/) {
  asked_.clear();
  if (is_busy_ || !queue_.empty()) c_.stages.event_loop.stop(Outcome::cancelled("user_cancel"));
  return {};
}

Json RpcServer::act(const rpc::Answer& command) {
  // One sent ahead would approve a call that nobody has seen.
  if (asked_.empty() || command.call != asked_)
    throw Error("no question is open for call '{}'", command.call);
  asked_.clear();
  answer_ = command.members;
  return {};
}

Json RpcServer::act(const rpc::SetMode& command) {
  c_.gate.set_mode(command.mode, "rpc");
  return {};
}

Json RpcServer::act(const rpc::NextMode& /*command*/) {
  return act(rpc::SetMode{next_mode(c_.gate)});
}

Json RpcServer::act(const rpc::Status& /*command*/) { return status_of(c_); }

void RpcServer::run(const Prompt& prompt) {
  is_running_ = true;
  const Outcome outcome = run_prompt(
      c_, prompt, c_.agent_spec ? Ending::conversation_ends : Ending::conversation_goes_on);
  // What the run did not get to hear must not lie in wait for some later prompt.
  const std::string unheard = join(std::exchange(c_.inbox.steering, {}), "\n\n");
  if (unheard.empty()) return;
  if (outcome.is_completed()) {
    queue_.push_front(literal_prompt(unheard).dump());
    queued_size_ += queue_.front().size();
  } else {
    c_.stages.output.notice(fmt::format("the model did not get '{}'", one_line(unheard, 200)));
  }
}

bool RpcServer::has_work_of_its_own() const {
  return c_.options.interactive && (!c_.inbox.notifications.empty() || !c_.inbox.scheduled.empty());
}

/// A steering message that found no run goes on as the last prompt did.
Json RpcServer::literal_prompt(const std::string& content) const {
  return record("prompt",
                {{"content", content}, {"literal", true}, {"previews", c_.shows_previews}});
}

void RpcServer::run_unasked() {
  Prompt prompt;
  if (c_.inbox.notifications.empty()) {
    prompt.text = c_.inbox.scheduled.front().prompt;
    c_.inbox.scheduled.pop_front();
  }
  run(prompt);
}

void RpcServer::reply(const Json& command, Json fields) {
  // A script that asks for no replies still has to learn that something went wrong.
  if (fields.has("error") && !command.has("id") && !c_.options.interactive) exit_ = Exit::failed;
  if (command.has("id")) fields.set("id", command["id"]);
  if (!fields.empty()) c_.stages.output.emit(fields.set("type", "reply"));
}

}  // namespace raider
