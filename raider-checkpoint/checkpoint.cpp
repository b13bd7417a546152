#include "checkpoint.h"

#include <set>

#include "common/json/jsonl.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr int format_version = 1;

bool fits(const std::string& id, const std::string& wanted) {
  return wanted.size() >= 4 && (id.starts_with(wanted) || id.ends_with('-' + wanted));
}

}  // namespace

Checkpoint Checkpoint::from(const Json& record) {
  if (record["version"].integer() != format_version)
    throw Error("its format is not version {}", format_version);
  return {.id = record.string("id"),
          .session = record["session"].text(),
          .undoes = record["undoes"].text(),
          .sees_commands = record["sees_commands"].flag(),
          .tree = record["tree"].text(),
          .head = record["head"].text(),
          .omitted = record["omitted"].strings(),
          .foreign = record["foreign"].strings()};
}

Json Checkpoint::to_json() const {
  Json json = record("checkpoint", {{"version", format_version}, {"id", id}});
  json.set("sees_commands", sees_commands).set_if_any("session", session);
  json.set_if_any("undoes", undoes).set_if_any("tree", tree).set_if_any("head", head);
  json.set_if_any("omitted", omitted).set_if_any("foreign", foreign);
  return json.set_if_any("undone", is_undone);
}

Checkpoint choose_checkpoint(const std::vector<Checkpoint>& all, const std::string& wanted) {
  if (wanted.empty() && !all.empty()) return all[0];
  std::set<std::string> matches;
  const Checkpoint* chosen = nullptr;
  for (const Checkpoint& each : all) {
    const bool by_session = fits(each.session, wanted);
    if (!by_session && !fits(each.id, wanted)) continue;
    matches.insert(by_session ? each.session : each.id);
    if (chosen == nullptr && (!by_session || !each.is_undone)) chosen = &each;
  }
  if (matches.size() > 1) throw UsageError("'{}' fits more than one session or checkpoint", wanted);
  if (matches.empty())
    throw UsageError("no changes are recorded for '{}'\nhint: see 'raider-checkpoint list'",
                     wanted);
  if (chosen == nullptr) throw Error("nothing to undo: all of '{}' is taken back", wanted);
  return *chosen;
}

}  // namespace raider
