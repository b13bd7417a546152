#include "common/acp/session.h"

#include <algorithm>

#include "common/acp/content.h"
#include "common/acp/journals.h"
#include "common/acp/modes.h"
#include "common/acp/question.h"
#include "common/raider/install.h"
#include "common/raider/program.h"
#include "common/text/words.h"

namespace raider {
namespace {

constexpr std::size_t max_waiting_prompts = 16;

Json stop(std::string_view reason) { return Json::object({{"stopReason", reason}}); }

/// Empty for a failure that ACP has no word for.
std::string_view stop_reason_of(const Json& finished) {
  if (finished["status"] == "cancelled" || finished["status"] == "interrupted") return "cancelled";
  if (finished["reason"] == "max_iterations") return "max_turn_requests";
  if (finished["reason"] == "refusal") return "refusal";
  if (finished["reason"] == "budget") return "max_tokens";
  return finished["status"] == "failed" ? "" : "end_turn";
}

}  // namespace

AcpSession::AcpSession(Poller& poller, RpcPeer& peer, const AcpHost& host, AcpOpening opening,
                       RpcRequest request)
    : poller_(poller),
      peer_(peer),
      host_(host),
      id_(opening.id),
      root_(opening.root),
      journal_(opening.journal),
      opening_(std::move(request)),
      has_forms_(opening.client["elicitation"].has("form")),
      updates_(root_, opening.client, [this](const Json& update) {
        peer_.notify("session/update", Json::object({{"sessionId", id_}, {"update", update}}));
      }) {
  opening.on_event = [this](const Json& event) { on_event(event); };
  runner_ = host.open(opening);
}

AcpSession::~AcpSession() { drop_questions(); }

void AcpSession::prompt(const RpcRequest& request) {
  if (has_failed()) throw Error("{}\nhint: load the session again", failure_);
  if (prompts_.size() > max_waiting_prompts)
    throw Error("{} prompts are waiting in this session already", max_waiting_prompts);
  Json command = prompt_from(request.params["prompt"]);
  command.set("id", "prompt").set("literal", !is_command(command["content"].text()));
  prompts_.push_back({request.id, command});
  if (prompts_.size() == 1) start_prompt();
}

void AcpSession::set_mode(const RpcRequest& request) {
  const std::string mode = request.params["modeId"].text();
  options_.choose("mode", mode);
  runner_->send(record("mode", {{"mode", mode}}));
  peer_.reply(request.id, Json::object());
}

void AcpSession::set_config_option(const RpcRequest& request) {
  const std::string id = request.params["configId"].text();
  options_.choose(id, request.params["value"].text());
  if (id == "mode") runner_->send(record("mode", {{"mode", options_.mode}}));
  if (id == "model") ask_for_options(Json::object({{"model", options_.model}}));
  if (id == "effort" && !options_.effort.empty())
    ask_for_options(Json::object({{"effort", options_.effort}}));
  announced_options_ = options_.to_json();
  peer_.reply(request.id, Json::object({{"configOptions", announced_options_}}));
}

void AcpSession::ask_for_options(Json changes) {
  if (options_.model.empty() || has_failed()) return;
  ++open_changes_;
  runner_->send(changes.set("type", "configure").set("id", "configure"));
}

void AcpSession::on_options_reply(const Json& reply) {
  if (reply["id"] == "models") options_.models = reply["models"];
  // An earlier reply would undo a later choice.
  if (reply["id"] == "configure" && --open_changes_ == 0 && reply.has("model")) {
    options_.model = reply["model"].text();
    options_.effort = reply["effort"].text();
    options_.efforts = reply["efforts"].strings();
  }
  announce_options();
}

void AcpSession::announce_options() {
  const Json options = options_.to_json();
  if (!opening_ && std::exchange(announced_options_, options) != options)
    updates_.send("config_option_update", Json::object({{"configOptions", options}}));
}

void AcpSession::load(const RpcRequest& request) {
  if (opening_ || !prompts_.empty()) throw Error("the session is busy");
  opening_ = request;
  replay_journal();
}

void AcpSession::cancel() {
  if (prompts_.empty()) return;
  for (; prompts_.size() > 1; prompts_.pop_back())
    peer_.reply(prompts_.back().request, stop("cancelled"));
  prompts_.front().is_cancelled = true;
  drop_questions();
  runner_->send(record("cancel"));
}

void AcpSession::close() {
  for (Prompt& prompt : prompts_) prompt.is_cancelled = true;
  fail("the session was closed");
}

void AcpSession::on_event(const Json& event) {
  const std::string type = event["type"].text();
  // The client does not know a new session's id yet.
  if (type == "notice" && opening_) return early_notices_.push_back(event);
  updates_.take(event);
  if (type == "ready" && status_.is_null()) on_ready(event);
  if (type == "run.started") note_journal(event["session"].text());
  // The first cancel may have hit a command that stood before the prompt.
  if (type == "run.started" && !prompts_.empty() && prompts_.front().is_cancelled)
    runner_->send(record("cancel"));
  if (type == "permission.mode" && !options_.mode.empty()) {
    options_.mode = event["to"].text();
    announce_options();
  }
  if (type == "permission.asked" || type == "question.asked") ask(event);
  if (type == "run.finished") finished_ = event;
  if (type == "reply" && event["id"] == "prompt") on_reply(event);
  if (type == "reply" && event["id"] != "prompt") on_options_reply(event);
  if (type == "exited") fail(event["error"].text());
}

void AcpSession::on_ready(const Json& ready) {
  status_ = ready;
  options_ = {.mode = ready["mode"].text(), .model = ready["model"].text()};
  // The provider may be slow to list its models, so the pickers fill after the session has opened.
  ask_for_options();
  if (!options_.model.empty()) runner_->send(record("models", {{"id", "models"}}));
  replay_journal();
}

void AcpSession::replay_journal() {
  if (!opening_) return;
  const bool is_shown = opening_->method == "session/load";
  updates_.start_over();
  if (journal_.empty()) return finish_opening();
  replay_.emplace(
      poller_,
      Command{.argv = {find_program("raider-journal"), "show", "--events", "-r", root_, journal_}},
      Coprocess::Handlers{
          .on_record = [this, is_shown](const Json& event) { updates_.replay(event, is_shown); },
          .on_malformed = [](const std::string& problem) { warn(problem); },
          .on_exit =
              [this](ExitStatus status) {
                if (!status.ok()) fail("raider-journal " + status.text());
                finish_opening();
              }});
}

void AcpSession::finish_opening() {
  if (!opening_) return;
  Json result = Json::object();
  if (journal_.empty()) result.set("sessionId", id_);
  if (!options_.mode.empty()) result.set("modes", acp_modes(options_.mode));
  announced_options_ = options_.to_json();
  peer_.reply(opening_->id, result.set_if_any("configOptions", announced_options_));
  opening_.reset();
  updates_.offer_commands(status_["commands"]);
  for (const Json& notice : std::exchange(early_notices_, {})) updates_.take(notice);
}

void AcpSession::start_prompt() {
  finished_ = {};
  runner_->send(prompts_.front().command);
}

void AcpSession::on_reply(const Json& reply) {
  if (prompts_.empty()) return;
  const Prompt done = std::move(prompts_.front());
  prompts_.pop_front();
  drop_questions();
  updates_.say(reply["text"].text());
  const std::string_view reason = done.is_cancelled    ? "cancelled"
                                  : reply.has("error") ? ""
                                                       : stop_reason_of(finished_);
  if (reason.empty())
    peer_.refuse(done.request, {RpcError::internal_error,
                                (reply.has("error") ? reply : finished_)["error"].text()});
  else
    peer_.reply(done.request, stop(reason));
  if (!done.command["literal"].flag()) ask_for_options();  // it may have been /model or /effort
  if (!prompts_.empty() && !has_failed()) start_prompt();
}

void AcpSession::note_journal(const std::string& journal) {
  if (journal.empty() || journal == journal_) return;
  journal_ = journal;
  try {
    link_to_journal(root_, id_, journal);
  } catch (const Error& error) {
    warn(fmt::format("session '{}' can be loaded only as '{}': {}", id_, journal, error.what()));
  }
}

void AcpSession::ask(const Json& question) {
  if (prompts_.empty() || prompts_.front().is_cancelled) return;
  const auto id = std::make_shared<std::int64_t>();
  const bool is_form = has_forms_ && question.has("question");
  Json params = is_form ? form_for(question)
                        : Json::object({{"toolCall", updates_.call_in_question(question)},
                                        {"options", options_for(question)}});
  *id = peer_.request(is_form ? "elicitation/create" : "session/request_permission",
                      params.set("sessionId", id_),
                      [this, id, question, is_form](const RpcReply& reply) {
                        if (questions_.erase(*id) != 0)
                          runner_->send((is_form ? answer_from_form : answer_for)(question, reply));
                      });
  Poller::Watch& deadline = questions_[*id];
  if (host_.answer_seconds > 0)
    deadline = poller_.after(host_.answer_seconds, [this, id] {
      peer_.give_up(*id, {RpcError::internal_error, "no answer came in time"});
    });
}

void AcpSession::drop_questions() {
  for (const auto& [id, deadline] : std::exchange(questions_, {}))
    peer_.give_up(id, {RpcError::internal_error, "cancelled"});
}

void AcpSession::fail(const std::string& error) {
  failure_ = error;
  if (opening_) peer_.refuse(opening_->id, {RpcError::internal_error, error});
  opening_.reset();
  while (!prompts_.empty()) on_reply(Json::object({{"error", error}}));
}

// Any other text that starts with a slash, such as a path, is meant for the model.
bool AcpSession::is_command(const std::string& text) const {
  const std::string_view word = slash_word(text);
  return word.starts_with("/mcp__") ||
         std::ranges::any_of(status_["commands"].items(), [&](const Json& command) {
           return word == '/' + command["name"].text();
         });
}

}  // namespace raider
