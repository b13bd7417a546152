#include <map>
#include <ranges>

#include "commands.h"
#include "common/os/clock.h"
#include "summary.h"

namespace raider {
namespace {

constexpr double seconds_per_day = 24 * 3600;

/// Takes the session's lock for a moment, and removes the session meanwhile unless this is a dry
/// run. The result is false if another raider has it open.
bool remove_unless_open(const Store& store, const std::string& id, bool is_dry_run) {
  try {
    const Fd lock = store.lock(id);
    if (!is_dry_run) store.remove(id);
    return true;
  } catch (const LockedError&) {
    warn(fmt::format("kept the session '{}': it is in use", id));
    return false;
  }
}

}  // namespace

Exit prune_command(const Arguments& arguments) {
  double days = 30;
  bool is_dry_run = false;
  const auto store_days = [&](const std::string& value) {
    days = parse_number(value).value_or(-1);
    if (days < 0) throw UsageError("--older-than takes a number of days, not '{}'", value);
  };
  const auto line = CommandLine::parse(
      {.name = "prune",
       .operand = "",
       .options = {{"--older-than DAYS", "take those not written to for so long; default 30",
                    store_days},
                   {"--dry-run", "only list them", turn_on(is_dry_run)}}},
      arguments);
  if (!line) return Exit::ok;

  const double limit = epoch_seconds() - days * seconds_per_day;
  const Summaries sessions = Summaries::of(line->root, Summary::of_ends);
  const std::optional<Store> store = Store::open(line->root);
  // A session that stays may still continue its subagents. Going from the oldest on, each caller
  // comes before its agents.
  Summaries pruned;
  std::map<std::string, bool> stays;
  for (const Summary& session : std::views::reverse(sessions.all)) {
    const bool goes = session.updated <= limit && !stays[session.parent] &&
                      remove_unless_open(*store, session.id, is_dry_run);
    stays[session.id] = !goes;
    if (goes) pruned.all.push_back(session);
  }
  pruned.print(*line, Json::object({{"removed", !is_dry_run}}));
  if (!line->encoding)
    warn(fmt::format("{} {}", is_dry_run ? "would remove" : "removed",
                     counted(pruned.all.size(), "session")));
  return sessions.exit;
}

}  // namespace raider
