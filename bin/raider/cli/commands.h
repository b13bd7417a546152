// The subcommands that the driver carries out itself, each in a file of its own.
#pragma once

#include <string>
#include <string_view>

#include "config/settings.h"
#include "core/event_loop.h"
#include "project/tools/toolbox.h"

namespace raider {

/// Returns the completion script for "bash", "zsh" or "fish": share/completions/SHELL, filled in.
std::string completions_for(std::string_view shell);

/// raider doctor: what a run would use and what it would lack. Sends nothing anywhere, and fails
/// only if no run could start.
Exit run_doctor(EventLoop& event_loop, const Options& options, const Settings& settings);

/// `raider mcp list` starts the servers that a run would start, and prints their states.
Exit run_mcp_list(EventLoop& event_loop, const Options& options, const Settings& settings);

/// `raider mcp login` and `logout` become raider-mcp, which gets the configured servers.
[[noreturn]] void hand_over_to_mcp_login(const Arguments& arguments);

/// `raider config migrate`. It needs no Settings, so a broken home file does not stop it.
Exit run_config_migrate(const Options& options);

/// `raider models` prints the models of the chosen engine with their windows and prices. If the
/// server gives no list, it warns and prints those of our own data.
Exit run_models(EventLoop& event_loop, const Options& options, const Settings& settings);

/// `raider permissions check TOOL ARGUMENTS_JSON`: prints what the call would meet, and why.
Exit run_permissions_check(const Options& options, const Settings& settings, const Toolbox& tools);

/// raider tool: lists the tools. raider tool NAME: runs one with the arguments on stdin. That is
/// the user's own call, so no policy stands in between.
Exit run_tool_command(EventLoop& event_loop, const Options& options, const Settings& settings);

}  // namespace raider
