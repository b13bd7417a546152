#pragma once

#include <string>
#include <vector>

#include "common/os/error.h"
#include "config/settings.h"
#include "core/report.h"

namespace raider {

/// The sections of `config explain` that need nothing but the settings. No key is in them.
std::vector<Report> explain_settings(const Settings& settings);

/// Prints the reports to stdout, as text or as one document with a member for each.
Exit print_reports(const Options& options, const std::vector<Report>& reports);

std::string reports_text(const std::vector<Report>& reports);

}  // namespace raider
