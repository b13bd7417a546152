#include "outline.h"

#include <algorithm>

#include "common/text.h"

namespace raider {
namespace {

/// A larger count is damage, and counting on from it could overflow.
std::int64_t higher(std::int64_t known, std::int64_t found) {
  return found < (std::int64_t{1} << 53) ? std::max(known, found) : known;
}

void add_message(RunOutline& run, const Json& message) {
  if (message["role"] == "assistant" && message.has("content")) run.is_answered = true;
  if (message["role"] != "user") return;
  const bool is_notification = message.has("notification");
  if (run.prompt && (is_notification || !run.prompt_is_notification)) return;
  run.prompt = message["content"].text();
  run.prompt_is_notification = is_notification;
}

}  // namespace

void Outline::add(const Json& record) {
  if (record["seq"].is_integer()) last_seq_ = higher(last_seq_, record["seq"].integer());
  if (!record["run"].is_string()) return;
  RunOutline& run = run_named(record["run"].text());
  const Json type = record["type"];
  if (type == "message") {
    add_message(run, record);
  } else if (type == "tool.call") {
    run.unknown_calls.push_back({record["call"].text(), record["name"].text()});
  } else if (type == "tool.result") {
    // A run can use an id twice, so a result answers only the calls before it.
    std::erase_if(run.unknown_calls, [id = record["call"]](const CallOutline& call) {
      return call.call == id.text();
    });
  } else if (type == "run.finished") {
    run.has_ended = true;
    run.status = record["status"].is_string() ? record["status"].text() : "unknown";
  }
}

RunOutline& Outline::run_named(const std::string& id) {
  const auto [place, is_new] = places_.try_emplace(id, runs_.size());
  if (is_new) {
    runs_.push_back({.id = id});
    if (id.starts_with('r')) last_run_ = higher(last_run_, parse_integer(id.substr(1)).value_or(0));
  }
  return runs_[place->second];
}

}  // namespace raider
