#include "outline.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

/// A larger count is damage, and counting on from it could overflow.
std::int64_t higher(std::int64_t known, std::int64_t found) {
  return found < (std::int64_t{1} << 53) ? std::max(known, found) : known;
}

}  // namespace

void Outline::add(const Entry& entry) {
  last_seq_ = higher(last_seq_, entry.seq);
  if (!entry.run) return;
  RunOutline& run = run_named(*entry.run);
  if (entry.type == "message") {
    if (entry.role == "assistant" && entry.content) run.is_answered = true;
    if (entry.role == "user") add_input(run, entry);
  } else if (entry.type == "tool.call") {
    run.unknown_calls.push_back({std::string(entry.call), std::string(entry.name)});
  } else if (entry.type == "tool.result") {
    // A run can use an id twice, so a result answers only the calls before it.
    std::erase_if(run.unknown_calls,
                  [&](const CallOutline& call) { return call.call == entry.call; });
  } else if (entry.type == "run.finished") {
    run.has_ended = true;
    run.status = entry.status.value_or("unknown");
    run.unknown_calls.shrink_to_fit();
  }
}

void Outline::add_input(const RunOutline& run, const Entry& message) {
  if (prompt_ && (notified_run_ != run.id || message.is_notification)) return;
  prompt_ = message.content.value_or("");
  notified_run_ = message.is_notification ? std::optional(run.id) : std::nullopt;
}

bool Outline::is_answered(const std::string& run) const {
  return runs_[places_.at(run)].is_answered;
}

RunOutline& Outline::run_named(std::string_view id) {
  if (!runs_.empty() && runs_.back().id == id) return runs_.back();
  const auto [place, is_new] = places_.try_emplace(std::string(id), runs_.size());
  if (is_new) {
    runs_.push_back({.id = std::string(id)});
    if (id.starts_with('r')) last_run_ = higher(last_run_, parse_integer(id.substr(1)).value_or(0));
  }
  return runs_[place->second];
}

}  // namespace raider
