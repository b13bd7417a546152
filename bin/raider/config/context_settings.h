#pragma once

#include "config/settings.h"

namespace raider {

/// Whether Claude Code's files are read: as `claude:` or --claude says, else if the project has
/// some or `skills` names them.
bool reads_claude(const Layers& layers, const ClaudeFiles& files);

/// Whether this item of `skills` stands for AGENTS.md.
bool names_agents_md(const Json& item);

/// Empty for an item of `skills` that is a word, not a path.
std::optional<SkillSource> skill_source_of(const Entry& entry, const Settings& settings);

ContextSettings context_settings(const Settings& settings);

}  // namespace raider
