#include "session.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "common/signals.h"
#include "remote_model.h"
#include "replay_model.h"

namespace raider {
namespace {

Json failure(const char* reason, const std::string& error) {
  return record("turn.failed", {{"reason", reason}, {"error", error}});
}

}  // namespace

Session::Session(Json settings, bool deltas)
    : choice_(choose_engine(std::move(settings), keys_)),
      deltas_(deltas),
      reader_gone_(poller_.on_hangup(STDOUT_FILENO, [] { die_of(SIGPIPE); })) {}

Exit Session::run() {
  while (const auto entry = inbox_.next()) {
    if (entry->record["type"] == "complete") {
      complete(entry->record);
      continue;
    }
    try {
      handle(entry->record);
    } catch (const Error& error) {
      throw Error("line {}: {}", entry->line, error.what());
    }
  }
  if (has_news_ && conversation_.awaits_model()) complete({});
  return failed_ ? Exit::failed : Exit::ok;
}

void Session::handle(const Json& record) {
  const std::string type = record["type"].text();
  if (type == "cancel") {
    has_news_ = failed_ = false;
  } else if (type == "configure") {
    configure(record);
  } else {
    conversation_.add(record);
    if (!is_among(type, {"message", "tool.result", "history.compacted"})) return;
    has_news_ = true;
    keeper_.start_afresh();
  }
}

void Session::configure(const Json& record) {
  if (record.has("options") && !record["options"].is_object())
    throw Error("'options' must be an object");
  Json settings = record.has("options") ? record["options"] : choice_.options;
  const std::string engine = record.has("engine") ? record.string("engine") : choice_.engine;
  if (engine != choice_.engine && !record.has("options"))
    settings.erase("url");  // one provider's key must not go to another's address
  settings.set("engine", engine);
  if (engine == choice_.engine) settings.set("model", choice_.model);
  if (record.has("model")) settings.set("model", record.string("model"));
  try {
    choice_ = choose_engine(std::move(settings), keys_);
    refusal_.clear();
    model_.reset();
  } catch (const ConfigError& error) {
    refusal_ = error.what();
  }
}

void Session::complete(const Json& request) {
  if (request.has("first_call")) keeper_.number_calls_from(request["first_call"].integer(1));
  const std::vector<Json> records = take_turn(request["deltas"].flag(deltas_));
  has_news_ = false;
  failed_ = records.back()["stop"] != "answer" && records.back()["stop"] != "tool_calls";
  std::string lines;
  for (const Json& record : records) lines.append(record.dump()).push_back('\n');
  print(lines);
}

std::vector<Json> Session::take_turn(bool deltas) {
  const Listener listener{.on_text =
                              [deltas](const std::string& text) {
                                if (deltas)
                                  write_record(STDOUT_FILENO,
                                               record("message.delta", {{"content", text}}));
                              },
                          .is_cancelled = [this] { return inbox_.holds_cancel(); }};
  try {
    if (!listener.is_cancelled())
      if (auto reply = model().reply(conversation_, listener))
        return keeper_.keep(std::move(*reply), choice_);
    return {failure("cancelled", "cancelled")};
  } catch (const Error& error) {
    std::string text = error.what();
    keys_.redact(text);
    return {failure("engine_error", text)};
  }
}

Model& Session::model() {
  if (!refusal_.empty()) throw Error("{}", refusal_);
  if (model_) return *model_;
  if (choice_.engine == "replay")
    model_ = std::make_unique<ReplayModel>(choice_.options["file"].text());
  else
    model_ = std::make_unique<RemoteModel>(poller_, http_, find_endpoint(choice_, keys_), keys_);
  return *model_;
}

}  // namespace raider
