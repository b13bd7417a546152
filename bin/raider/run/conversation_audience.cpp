// What a Conversation knows of its model, and so which tools are worth sending to it.
#include "run/conversation.h"

namespace raider {

std::optional<std::int64_t> Conversation::window() const {
  const Json given = settings.engine.options["context_size"];
  if (const auto tokens = given.is_number() ? given.integer() : parse_integer(given.text()))
    return tokens;
  const Json reported = stages.engine.context()["window"];
  return reported.is_number() ? std::optional(reported.integer()) : std::nullopt;
}

bool Conversation::has_small_window() const {
  constexpr std::int64_t largest_small_window = 16'384;
  return window().value_or(INT64_MAX) <= largest_small_window;
}

Audience Conversation::audience() const {
  Audience audience{.has_small_window = has_small_window()};
  if (!gate.can_ask()) audience.needless_groups.emplace_back("person");
  const std::string model = lower_case(settings.engine.model);
  if (!contains(model, "gpt-") && !contains(model, "codex"))
    audience.needless_groups.emplace_back(patch_group);
  if (const Tool* tool = with_role(tools.known(), "leave_worktree");
      tool != nullptr && !gate.policy().is_in_worktree())
    audience.needless_tools.push_back(tool->name);
  for (const Rule& rule : gate.policy().rules) {
    if (rule.kind != Rule::Kind::deny || !rule.specifier.empty()) continue;
    for (const Tool& tool : tools.known())
      if (tool.server.empty() && rule.applies_to(tool))
        audience.needless_tools.push_back(tool.name);
  }
  return audience;
}

}  // namespace raider
