#include "stages/engine.h"

#include "common/install.h"

namespace raider {
namespace {

constexpr double cancel_patience_seconds = 3;

}  // namespace

Engine::Engine(Control& control, const EngineChoice& choice, const Keys& keys) : control_(control) {
  Command command{.argv = {find_program("raider-engine"), "-e", choice.engine}};
  if (!choice.model.empty()) command.argv.insert(command.argv.end(), {"-m", choice.model});
  // They are merged into the options already, where a flag may have overridden them.
  for (const char* name : {"RAIDER_ENGINE", "RAIDER_MODEL", "RAIDER_URL", "RAIDER_REPLAY"})
    command.environment[name] = std::nullopt;
  // libcurl loads GnuTLS for LDAP alone, and its set-up is a tenth of the start.
  command.environment["GNUTLS_NO_IMPLICIT_INIT"] = "1";
  const Fd key = keys.hand_over(command, {choice.engine});
  stage_.emplace(control, command, "engine_error", [this](const Json& r) { on_record(r); });
  stage_->send(record("configure", {{"options", choice.options}}));
}

void Engine::add(const Json& record) { unsent_.append(record.dump()).append("\n"); }

Turn Engine::complete(std::size_t first_call, bool wants_deltas) {
  control_.check();
  add(record("complete", {{"first_call", first_call}, {"deltas", wants_deltas}}));
  stage_->send_lines(std::exchange(unsent_, {}));
  turn_ = {};
  failure_.reset();
  is_busy_ = true;
  control_.wait([this] { return !is_busy_; });
  if (failure_) throw Outcome(*failure_);
  return std::move(turn_);
}

void Engine::cancel() {
  if (!is_busy_) return;
  stage_->send(record("cancel"));
  control_.wait_briefly([this] { return !is_busy_ || stage_->is_lost(); }, cancel_patience_seconds);
  // Its late reply would be taken for that of the next turn.
  if (is_busy_) control_.fail("engine_error", "raider-engine did not answer a cancel");
}

void Engine::dismiss() {
  stage_->send(record("cancel"));
  stage_->dismiss();
}

void Engine::on_record(const Json& record) {
  const std::string type = record["type"].text();
  if (!is_busy_) return;
  if (type == "tool.call") {
    turn_.calls.push_back(
        {.id = record["call"].text(),
         .name = record["name"].text(),
         .arguments = record.has("arguments") ? record["arguments"] : Json::object(),
         .invalid = record["invalid"].text()});
  } else if (type == "turn.finished") {
    is_busy_ = false;
  } else if (type == "turn.failed") {
    const std::string reason = record["reason"].text();
    failure_ = Outcome::failed(reason.empty() ? "engine_error" : reason, record["error"].text());
    is_busy_ = false;
  } else {
    if (type == "message") turn_.answer = record["content"].text();
    on_event(record);
  }
}

}  // namespace raider
