#pragma once

#include "cli/invocation.h"

namespace raider {

// setup.cpp
Exit init_command(const Invocation& call);
Exit add_raider_command(const Invocation& call);

// install.cpp
Exit install_command(const Invocation& call);

// service.cpp
Exit start_command(const Invocation& call);
Exit stop_command(const Invocation& call);

// remote.cpp
Exit status_command(const Invocation& call);
Exit ps_command(const Invocation& call);
Exit spawn_command(const Invocation& call);
Exit attach_command(const Invocation& call);
Exit logs_command(const Invocation& call);
Exit kill_command(const Invocation& call);
Exit session_command(const Invocation& call);
Exit events_command(const Invocation& call);

}  // namespace raider
