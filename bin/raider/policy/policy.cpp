#include "policy/policy.h"

#include <algorithm>

#include "common/error.h"
#include "common/paths.h"
#include "common/text.h"

namespace raider {
namespace {

using enum Decision::Verdict;

constexpr std::string_view by_bypass = "--permission-mode bypassPermissions";

bool is_inside(const Policy& policy, const CallPath& path) {
  return std::ranges::any_of(policy.roots,
                             [&](const std::string& root) { return is_within(path.real, root); });
}

/// An edit in these folders could grant rights or plant a hook.
bool is_protected(const Policy& policy, const CallPath& path) {
  for (const std::string& form : {path.named, path.real})
    for (const std::string& part : split(relative_to(form, policy.roots.front()), '/'))
      if (is_among(lower_case(part), {".git", ".raider", ".claude"})) return true;
  return false;
}

Decision decide_write(const Policy& policy, const PolicyCall& call) {
  for (const CallPath& path : call.paths)
    if (is_protected(policy, path))
      return {ask, fmt::format("'{}' is in a folder of settings", path.named),
              std::string(by_bypass)};
  if (policy.mode >= Mode::accept_edits) return {};
  return {ask, fmt::format("{} changes files", call.tool.name), "--permission-mode acceptEdits"};
}

}  // namespace

bool needs_paths(const Policy& policy, const Tool& tool) {
  return policy.mode != Mode::bypass &&
         (tool.effect == Effect::read || tool.effect == Effect::write);
}

Decision decide(const Policy& policy, const PolicyCall& call) {
  const Effect effect = call.tool.effect;
  if (policy.mode == Mode::bypass || effect == Effect::none) return {};
  if (policy.mode == Mode::plan && effect != Effect::read && effect != Effect::network)
    return {deny, "plan mode only reads", "another --permission-mode"};
  for (const CallPath& path : call.paths)
    if (!is_inside(policy, path))
      return {deny, fmt::format("'{}' is outside the root", path.real), "a wider --root"};
  if (effect == Effect::read) return {};
  if (effect == Effect::write) return decide_write(policy, call);
  const char* does = effect == Effect::network   ? "uses the network"
                     : effect == Effect::message ? "sends a message"
                                                 : "can run code";
  return {ask, fmt::format("{} {}", call.tool.name, does), std::string(by_bypass)};
}

}  // namespace raider
