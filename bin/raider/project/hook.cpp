#include "project/hook.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

bool is_known_event(std::string_view name) {
  return is_among(name,
                  {"SessionStart", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PostToolUse",
                   "PostToolUseFailure", "Stop", "SubagentStart", "SubagentStop", "TaskCreated",
                   "TaskCompleted", "PreCompact", "PermissionRequest", "Notification"});
}

bool is_list_of_names(std::string_view matcher) {
  return std::ranges::all_of(matcher, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view(" _-,|").find(static_cast<char>(c)) != std::string_view::npos;
  });
}

Hook with_handler(Hook hook, const Json& handler) {
  hook.type = handler.has("type") ? handler.string("type") : "command";
  if (hook.type == "command") hook.command = handler.string("command");
  if (handler["args"].is_array()) hook.args = handler["args"].strings();
  if (hook.args && hook.args->size() != handler["args"].size())
    throw Error("each of 'args' must be a string\nhint: put numbers, yes and no in quotes");
  hook.wants_bash = handler["shell"] == "bash";
  if (hook.event == "UserPromptSubmit" || hook.event == "SessionEnd") hook.timeout_seconds = 30;
  if (handler["timeout"].number() > 0) hook.timeout_seconds = handler["timeout"].number();
  hook.condition = handler["if"].text();
  hook.is_async =
      handler["async"].flag() || handler["asyncRewake"].flag() || hook.event == "Notification";
  hook.blocks_on_failure = handler["onFailure"] == "block";
  return hook;
}

void add_group(std::vector<Hook>& hooks, Hook common, const Json& group) {
  if (!group["hooks"].is_array()) throw Error("'hooks' must be a list");
  common.matcher = trim(join(group["matcher"].strings(), "|"));
  if (common.matcher != "*" && !is_list_of_names(common.matcher))
    common.pattern.emplace(common.matcher);
  for (const Json& handler : group["hooks"].items()) hooks.push_back(with_handler(common, handler));
}

}  // namespace

bool Hook::matches(const std::vector<std::string>& names) const {
  if (names.empty() || matcher.empty() || matcher == "*") return true;
  if (pattern)
    return std::ranges::any_of(names, [&](const auto& name) { return pattern->occurs_in(name); });
  return std::ranges::any_of(
      split(replace_all(matcher, ",", "|"), '|'),
      [&](const std::string& wanted) { return is_among(trim(wanted), names); });
}

std::vector<Hook> parse_hooks(const std::vector<HookSource>& sources,
                              std::vector<std::string>& warnings) {
  std::vector<Hook> hooks;
  for (const HookSource& source : sources) {
    for (const auto& [event, groups] : source.hooks.members()) {
      const auto complain = [&, &event = event](std::string_view problem) {
        if (event == "PreToolUse")  // it may be a guard
          throw ConfigError("{}: cannot use its PreToolUse hooks: {}", source.source, problem);
        warnings.push_back(fmt::format("{}: skipping {} hooks: {}", source.source, event, problem));
      };
      if (!is_known_event(event)) {
        complain("raider has no such event");
        continue;
      }
      if (!groups.is_array()) complain("they must be a list");
      for (const Json& group : groups.items()) {
        try {
          add_group(hooks, {.event = event, .source = source.source, .plugin = source.plugin},
                    group);
        } catch (const Error& error) {
          complain(error.what());
        }
      }
    }
  }
  return hooks;
}

}  // namespace raider
