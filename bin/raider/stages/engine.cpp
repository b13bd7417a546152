#include "stages/engine.h"

#include "common/raider/engine_options.h"
#include "common/raider/install.h"

namespace raider {
namespace {

constexpr double cancel_patience_seconds = 3;

}  // namespace

Engine::Engine(EventLoop& event_loop, const Settings& settings, const std::string& fallback)
    : event_loop_(event_loop),
      fallback_engine_(fallback.substr(0, fallback.find(':'))),
      key_(settings.keys.get(settings.engine.engine)) {
  const EngineChoice& choice = settings.engine;
  Command command{.argv = {find_program("raider-engine"), "-e", choice.engine}};
  if (!choice.model.empty()) command.argv.insert(command.argv.end(), {"-m", choice.model});
  if (!fallback.empty()) command.argv.insert(command.argv.end(), {"--fallback", fallback});
  // They are merged into the options already, where a flag may have overridden them.
  for (const char* name : {"RAIDER_ENGINE", "RAIDER_MODEL", "RAIDER_URL", "RAIDER_REPLAY"})
    command.environment[name] = std::nullopt;
  // libcurl loads GnuTLS for LDAP alone, and its set-up is a tenth of the start.
  command.environment["GNUTLS_NO_IMPLICIT_INIT"] = "1";
  const Fd key = settings.keys.hand_over(command, {choice.engine, fallback_engine_});
  stage_.emplace(event_loop, command, "engine_error", [this](const Json& r) { on_record(r); });
  // An empty model stays so, since the engine learns only now that there is a server to ask.
  Json configure = configuration(settings);
  stage_->send(configure.set("model", choice.model));
}

Json Engine::configuration(const Settings& settings) const {
  const EngineChoice& choice = settings.engine;
  Json configure = record("configure", {{"options", choice.options}});
  configure.set("report_secrets", true);
  if (fallback_engine_.empty() || fallback_engine_ == choice.engine) return configure;
  Json its_own = settings.engine_options_for(fallback_engine_);
  // A `url` or a header for all engines is the first one's, and must not meet the other's key.
  const Json firsts = settings.engine_options_for(choice.engine);
  for (const auto& [option, value] : its_own.members())
    if (is_route_option(option) && value == firsts[option]) its_own.erase(option);
  Keys keys = settings.keys;
  its_own =
      choose_engine(its_own.set("engine", fallback_engine_), keys, settings.environment).options;
  return configure.set("fallback_options", its_own);
}

void Engine::follow(const Settings& settings) {
  Json configure = configuration(settings);
  // A key belongs to its url: the old one must not go to a new place.
  if (const std::string key = settings.keys.get(settings.engine.engine); key != key_) {
    Json options = configure["options"];
    configure.set("options", options.set("api_key", key_ = key));
  }
  add(configure);
}

Turn Engine::complete(const TurnRequest& request) {
  Json complete = record("complete", {{"first_call", request.first_call}});
  complete.set_if_any("deltas", request.wants_deltas);
  complete.set_if_any("confirm_compaction", request.before_compaction != nullptr);
  complete.set_if_any("pause_after_compaction", request.after_compaction != nullptr);
  const Json reply = exchange(complete, request);
  turn_.is_cut = reply["stop"] == "cut";
  return std::move(turn_);
}

void Engine::compact(const std::string& focus) { exchange(record("compact", {{"focus", focus}})); }

Json Engine::query(const Json& question) {
  Json reply = exchange(question);
  if (reply.has("error")) throw Error("{}", reply["error"].text());
  return reply;
}

bool Engine::is_known_to_lack(std::string_view fact) {
  return !exchange(record("stats"))[fact].flag(true);
}

Json Engine::exchange(const Json& request, const TurnRequest& turn) {
  event_loop_.check();
  add(request);
  stage_->send_lines(std::exchange(unsent_, {}));
  turn_ = {};
  is_busy_ = true;
  pause_.clear();
  while (is_busy_) {
    event_loop_.wait([this] { return !is_busy_ || !pause_.empty(); });
    if (pause_.empty()) continue;
    const auto& step = std::exchange(pause_, "") == "compaction.due" ? turn.before_compaction
                                                                     : turn.after_compaction;
    if (step) step();
    add(record("proceed"));
    stage_->send_lines(std::exchange(unsent_, {}));
  }
  if (reply_["type"] != "turn.failed") return reply_;
  throw Outcome::failed(reply_.has("reason") ? reply_["reason"].text() : "engine_error",
                        reply_["error"].text());
}

void Engine::cancel() {
  if (!is_busy_) return;
  stage_->send(record("cancel"));
  event_loop_.wait_briefly([this] { return !is_busy_ || stage_->is_lost(); },
                           cancel_patience_seconds);
  // Its late reply would be taken for that of the next turn.
  if (is_busy_) event_loop_.fail("engine_error", "raider-engine did not answer a cancel");
}

void Engine::dismiss() {
  stage_->send(record("cancel"));
  stage_->dismiss();
}

void Engine::on_record(const Json& record) {
  const std::string type = record["type"].text();
  if (type == "tool.call") {
    turn_.calls.push_back(
        {.id = record["call"].text(),
         .name = record["name"].text(),
         .arguments = record.has("arguments") ? record["arguments"] : Json::object(),
         .invalid = record["invalid"].text()});
  } else if (is_among(type, {"turn.finished", "turn.failed", "answer", "stats", "models"})) {
    if (record.has("context")) context_ = record["context"];
    reply_ = record;
    is_busy_ = false;
  } else if (type.starts_with("compaction.")) {
    pause_ = type;
  } else if (on_event && (is_busy_ || type == "notice")) {
    if (type == "message") turn_.answer = record["content"].text();
    if (type == "model.usage" && record["purpose"] == "chat") turn_.has_usage = true;
    on_event(record);
  }
}

}  // namespace raider
