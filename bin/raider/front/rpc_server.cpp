#include "front/rpc_server.h"

#include <unistd.h>

#include "commands/slash.h"
#include "config/trust.h"
#include "front/status.h"
#include "loop/worktree.h"

namespace raider {
namespace {

constexpr std::size_t max_waiting = 10'000;
constexpr std::size_t max_waiting_size = 64 * MiB;

Json failure(const std::string& error) { return Json::object({{"error", error}}); }

}  // namespace

RpcServer::RpcServer(Stages& stages, const Options& options, Settings& settings,
                     std::optional<Role> role)
    : c_(stages, options, settings, this, std::move(role)),
      commands_(
          stages.control.poller(), Fd::duplicate(STDIN_FILENO),
          {.on_record = [this](const Json& command) { on_command(command); },
           .on_malformed = [this](const std::string& problem) { reply({}, failure(problem)); }}) {}

Exit RpcServer::serve() {
  Control& control = c_.stages.control;
  c_.resume();
  Json ready = status_of(c_);
  c_.stages.output.emit(ready.set("type", "ready"));
  c_.show_warnings();
  while (true) {
    control.poller().wait_until([&] {
      return !queue_.empty() || has_work_of_its_own() || commands_.ended() || control.is_leaving();
    });
    if (control.is_leaving() || (commands_.ended() && (queue_.empty() || c_.options.interactive)))
      break;
    is_busy_ = true;
    if (queue_.empty()) {
      run_unasked();
    } else {
      const Json command = Json::parse(queue_.front());
      queued_size_ -= queue_.front().size();
      queue_.pop_front();
      reply(command, act_in_turn(command));
    }
    is_busy_ = is_running_ = false;
    control.forget_stop();
  }
  control.forget_stop();
  c_.end("prompt_input_exit");
  return exit_;
}

bool RpcServer::is_there() const { return !commands_.ended() && (!c_.role || c_.role->may_ask); }

std::optional<Json> RpcServer::answer_to(const Json& question) {
  asked_ = question["call"].text();
  answer_.reset();
  c_.stages.control.wait([this] { return answer_ || !is_there(); });
  return answer_;
}

void RpcServer::on_command(Json command) {
  if (command["type"] == "steer" && !is_running_)
    command.set("type", "prompt").set("literal", true);
  try {
    if (command["type"] == "prompt" && trim(command.string("content")).empty() &&
        command["images"].empty())
      throw Error("the prompt is empty");
    if (is_among(command["type"].text(), {"prompt", "clear", "trust", "call", "tools", "mcp"}))
      enqueue(command.dump());
    else
      reply(command, act_at_once(command));
  } catch (const Error& error) {
    reply(command, failure(fmt::format("line {}: {}", commands_.line_number(), error.what())));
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

Json RpcServer::act_at_once(const Json& command) {
  const Json type = command["type"];
  if (type == "status") return status_of(c_);
  if (type == "steer") {
    check_room_for(command.string("content").size());
    c_.inbox.steering.push_back(command.string("content"));
  } else if (type == "cancel") {
    asked_.clear();
    if (is_busy_ || !queue_.empty()) c_.stages.control.stop(Outcome::cancelled("user_cancel"));
  } else if (type == "mode") {
    const auto mode = mode_named(command.string("mode"));
    if (!mode)
      throw Error("unknown mode '{}'; choose one of {}", command["mode"].text(), mode_names());
    c_.gate.set_mode(*mode, "rpc");
  } else if (type == "answer") {
    // One sent ahead would approve a call that nobody has seen.
    if (asked_.empty() || command.string("call") != asked_)
      throw Error("no question is open for call '{}'", command["call"].text());
    asked_.clear();
    answer_ = command;
  } else {
    throw Error("unknown command '{}'", type.text());
  }
  return {};
}

Json RpcServer::act_in_turn(const Json& command) {
  const Json type = command["type"];
  try {
    if (type == "prompt") return take_prompt(command);
    if (type == "clear") c_.clear();
    if (type == "trust") {
      grant_trust(c_.settings);
      c_.reload();
    }
    if (type == "mcp") c_.set_client_servers(command["servers"]);
    if (type == "tools") return offered_tools_of(c_);
    if (type != "call") return {};
    const Json arguments = command.has("arguments") ? command["arguments"] : Json::object();
    const ToolResult result = run_call(c_, {"c1", command.string("name"), arguments});
    Json fields = Json::object({{"status", result.status}, {"content", result.content}});
    return fields.set_if_any("images", result.images);
  } catch (const Outcome& stop) {
    c_.stages.engine.cancel();
    return failure(stop.text.empty() ? "cancelled" : stop.text);
  } catch (const Error& error) {
    return failure(error.what());
  }
}

Json RpcServer::take_prompt(const Json& command) {
  const std::string& line = command.string("content");
  Meaning meaning = command["literal"].flag() ? Prompt{.text = line} : interpret(c_, line, true);
  auto* prompt = std::get_if<Prompt>(&meaning);
  if (prompt == nullptr) return Json::object({{"text", trim(std::get<std::string>(meaning))}});
  prompt->images = command["images"];
  c_.shows_previews = command["previews"].flag();
  if (c_.role && !c_.role->worktree.empty())
    prompt->prepare = [this] { enter_own_worktree(c_, c_.role->worktree); };
  run(*prompt);
  return {};
}

void RpcServer::run(const Prompt& prompt) {
  is_running_ = true;
  const Outcome outcome =
      run_prompt(c_, prompt, c_.role ? Ending::conversation_ends : Ending::conversation_goes_on);
  // What the run did not get to hear must not lie in wait for some later prompt.
  const std::string unheard = join(std::exchange(c_.inbox.steering, {}), "\n\n");
  if (unheard.empty()) return;
  if (outcome.is_completed()) {
    queue_.push_front(record("prompt", {{"content", unheard}, {"literal", true}}).dump());
    queued_size_ += queue_.front().size();
  } else {
    c_.stages.output.notice(fmt::format("the model did not get '{}'", one_line(unheard, 200)));
  }
}

bool RpcServer::has_work_of_its_own() const {
  return c_.options.interactive && (!c_.inbox.notifications.empty() || !c_.inbox.scheduled.empty());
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
