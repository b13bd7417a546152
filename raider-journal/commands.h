#pragma once

#include "common/raider/program.h"

namespace raider {

/// Each takes the arguments after its name.
Exit tee_command(const Arguments& arguments);
Exit list_command(const Arguments& arguments);
Exit search_command(const Arguments& arguments);
Exit prune_command(const Arguments& arguments);
Exit show_command(const Arguments& arguments);
Exit history_command(const Arguments& arguments);
Exit last_run_command(const Arguments& arguments);
Exit fork_command(const Arguments& arguments);
Exit remove_command(const Arguments& arguments);

}  // namespace raider
