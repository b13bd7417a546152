#pragma once

#include "config/settings.h"

namespace raider {

/// Whether `claude:`, `skills: [claude]` or --claude asks for Claude Code's layout.
bool asks_for_claude(const Layers& layers);

/// Whether this item of `skills` stands for AGENTS.md.
bool names_agents_md(const Json& item);

/// Empty for an item of `skills` that is a word, not a path.
std::optional<SkillSource> skill_source_of(const Entry& entry, const Settings& settings);

ContextSettings context_settings(const Settings& settings);

}  // namespace raider
