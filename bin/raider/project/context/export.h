#pragma once

#include <string>
#include <vector>

#include "core/tool.h"
#include "project/context/context.h"

namespace raider {

enum class SkillFormat { plain, claude };

/// Writes a guide to raider as it is set up here, and returns the file. An empty `path` is the
/// format's default, and a relative one starts at the root. Throws an Error.
std::string export_skill(SkillFormat format, const std::string& path, const Settings& settings,
                         const Context& context, const std::vector<Tool>& tools);

/// --export-skill and --export-claude-skill, whose paths start at the current directory.
Exit export_skills(const Options& options, const Settings& settings, const Context& context,
                   const std::vector<Tool>& tools);

}  // namespace raider
