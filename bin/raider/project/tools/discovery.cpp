#include "project/tools/discovery.h"

#include <poll.h>

#include <algorithm>
#include <csignal>

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/signals.h"
#include "common/raider/install.h"
#include "common/raider/program.h"
#include "config/project_tools.h"

namespace raider {
namespace {

Tool describe(const std::string& program) {
  try {
    const Captured run = capture({.argv = {program, "--describe"}, .group = Group::session}, "",
                                 {.seconds = 5, .bytes = MiB, .yields_to_signal = true});
    if (!run.ok()) throw Error("--describe {}", run.problem());
    Tool tool = Tool::from_description(Json::parse(run.out));
    tool.program = tool.source = program;
    return tool;
  } catch (const Error& error) {
    throw UsageError("cannot use the tool '{}': {}", program, error.what());
  }
}

/// Rules, hooks and skills that were written for the built-in must not miss its replacement.
void replace(Tool& builtin, Tool replacement) {
  if (replacement.claude.is_null()) replacement.claude = builtin.claude;
  if (replacement.role.empty()) replacement.role = builtin.role;
  builtin = std::move(replacement);
}

std::vector<Tool> builtins() {
  const bool may_be_swapped = get_env("RAIDER_EXEC_PATH").has_value();
  std::vector<Tool> tools;
  for (const std::string& line : split(read_file(libexec_path("tools.jsonl")), '\n')) {
    Tool& tool = tools.emplace_back(Tool::from_description(Json::parse(line)));
    if (!may_be_swapped) continue;
    const std::string name = "raider-tool-" + tool.name;
    if (const std::string program = find_program(name); program != libexec_path(name))
      replace(tool, describe(program));
  }
  return tools;
}

void add(std::vector<Tool>& tools, Tool tool) {
  if (std::ranges::find(tools, tool.name, &Tool::name) == tools.end())
    tools.push_back(std::move(tool));
}

void add_folder(std::vector<Tool>& tools, const std::string& folder, const Settings& settings) {
  const bool is_home = folder == join_path(settings.home, ".raider/tools");
  const auto is_withheld = [&](const std::string& name) {
    return is_home && is_among(name, settings.withheld_home_tools);
  };
  for (const std::string& name : list_directory(folder)) {
    const std::string path = join_path(folder, name);
    if (!may_name_tool(name) || is_withheld(name) || !is_executable(path)) continue;
    try {
      if (Tool tool = describe(path); !is_withheld(tool.name)) add(tools, std::move(tool));
    } catch (const Error& error) {
      // A signal that waits for us has ended it, which is no fault of the tool's.
      if (is_ready(signal_descriptor({SIGINT, SIGTERM, SIGHUP}).get(), POLLIN)) return;
      warn(error.what());
    }
  }
}

}  // namespace

std::vector<Tool> discover_tools(const Settings& settings) {
  std::vector<Tool> own;
  for (const std::string& file : settings.tool_files) add(own, describe(absolute_path(file)));
  for (const std::string& folder : settings.tool_folders)
    add_folder(own, absolute_path(folder), settings);

  std::vector<Tool> tools = builtins();
  for (Tool& tool : own) {
    const auto builtin = std::ranges::find(tools, tool.name, &Tool::name);
    if (builtin == tools.end())
      tools.push_back(std::move(tool));
    else
      replace(*builtin, std::move(tool));
  }
  return tools;
}

}  // namespace raider
