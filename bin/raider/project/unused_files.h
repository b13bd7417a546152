#pragma once

#include <string>
#include <vector>

#include "config/settings.h"
#include "core/report.h"

namespace raider {

/// The section of `config explain` that names each skill, command or agent file that lies in a
/// place for such files and is not in use, with the reason. `skills` and `agents` are the reports
/// on those that are, and `warnings` what reading them has given.
Report unused_files_report(const Settings& settings, const Report& skills, const Report& agents,
                           const std::vector<std::string>& warnings);

}  // namespace raider
