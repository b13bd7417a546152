#pragma once

#include "config/options/options.h"

namespace raider {

enum class Subcommand {
  none,
  tool,
  session,
  session_resume,
  config_explain,
  config_migrate,
  trust,
  doctor,
  completions,
  checkpoint,
  permissions_check,
  mcp_serve,
  acp
};

/// Behind an option, or for any name but `config` and `session`, words are a subcommand only if
/// all of them fit its grammar. Throws UsageError where those two lead and the rest does not fit.
Subcommand subcommand_of(const Options& options);

}  // namespace raider
