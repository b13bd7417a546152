#include "runs.h"

#include <algorithm>
#include <cmath>

#include "common/json/jsonl.h"
#include "common/os/clock.h"
#include "common/os/paths.h"

namespace raider {
namespace {

double seconds_between(double start, double end) {
  return std::round(std::clamp(end - start, 0.0, 1e12) * 1000) / 1000;
}

/// Where the journal was created, unless we can see where it is: projects move.
std::string journal_path(const Json& created) {
  const std::string name = created["id"].text() + ".jsonl";
  std::string input = real_path("/dev/stdin");
  if (name_of(input) == name) return input;
  return join_path(created["root"].text(), ".raider/sessions/" + name);
}

}  // namespace

void Runs::take(Json event) {
  if (!event["time"].is_number()) event.set("time", epoch_seconds());
  const std::string type = event["type"].text();
  if (type == "run.started") return start_run(std::move(event));
  if (!is_running_ || !is_journal() || event.has("run")) latest_ = event["time"].number();
  if (started_ == 0) started_ = latest_;
  if (type == "run.finished") return end_run(std::move(event));
  if (!has_runs_ && (type == "turn.finished" || type == "turn.failed")) return end_turn(event);
  if (type == "message" && event["role"] == "assistant") answer_ = event["content"];
  if (type == "session.created") {
    end_abandoned_run();
    session_ = Json::object({{"id", event["id"].text()}, {"path", journal_path(event)}});
  }
  pass_on_(std::move(event));
}

bool Runs::finish() {
  end_abandoned_run();
  if (!has_runs_ && !answer_.is_null()) end_turn(record("turn.finished"));
  return !is_running_;
}

void Runs::start_run(Json started) {
  end_abandoned_run();
  has_runs_ = is_running_ = true;
  started_ = latest_ = started["time"].number();
  answer_ = nullptr;
  pass_on_(std::move(started));
  if (is_journal()) pass_on_(record("run.state", {{"state", "running"}, {"time", started_}}));
}

void Runs::end_run(Json finished) {
  if (finished["status"] == "completed" && !finished.has("response"))
    finished.set("response", answer_.text());
  if (is_journal()) {
    finished.set("session", session_);
    pass_on_(record("run.state", {{"state", finished["status"]}, {"time", finished["time"]}}));
  }
  is_running_ = false;
  started_ = 0;
  answer_ = nullptr;
  pass_on_(std::move(finished));
}

void Runs::end_turn(const Json& turn) {
  is_running_ = turn["stop"] == "tool_calls";
  if (is_running_) return;
  Json finished = record("run.finished", {{"status", "completed"},
                                          {"time", latest_},
                                          {"elapsed", seconds_between(started_, latest_)}});
  const auto fail = [&](const Json& reason, const Json& error) {
    finished.set("status", "failed").set("reason", reason).set("error", error);
  };
  if (turn["reason"] == "cancelled")
    finished.set("status", "cancelled").set("reason", "user_cancel");
  else if (turn["type"] == "turn.failed")
    fail(turn.has("reason") ? turn["reason"] : "engine_error", turn["error"].text());
  else if (turn["stop"] == "cut")
    fail("engine_error", "the model's output was cut off");
  else if (turn["stop"] == "empty")
    fail("engine_error", "the model gave no answer");
  end_run(std::move(finished));
}

/// In a journal, a run that has no end counts as interrupted.
void Runs::end_abandoned_run() {
  if (!is_running_ || !is_journal()) return;
  end_run(record("run.finished", {{"status", "interrupted"},
                                  {"reason", "error"},
                                  {"time", latest_},
                                  {"elapsed", seconds_between(started_, latest_)}}));
}

}  // namespace raider
