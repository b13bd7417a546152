#include "tools/toolbox.h"

#include <algorithm>

#include "common/capture.h"
#include "common/environment.h"
#include "common/files.h"
#include "common/install.h"
#include "common/paths.h"
#include "common/program.h"

namespace raider {
namespace {

Tool describe(const std::string& program) {
  try {
    const Captured run = capture({.argv = {program, "--describe"}, .group = Group::session}, "",
                                 {.seconds = 5, .bytes = MiB});
    if (!run.ok()) throw Error("--describe {}", run.problem());
    Tool tool = Tool::from_description(Json::parse(run.out));
    tool.program = tool.source = program;
    return tool;
  } catch (const Error& error) {
    throw UsageError("cannot use the tool '{}': {}", program, error.what());
  }
}

std::vector<Tool> builtins() {
  const bool may_be_swapped = get_env("RAIDER_EXEC_PATH").has_value();
  std::vector<Tool> tools;
  for (const std::string& line : split(read_file(libexec_path("tools.jsonl")), '\n')) {
    Tool& tool = tools.emplace_back(Tool::from_description(Json::parse(line)));
    if (!may_be_swapped) continue;
    const std::string name = "raider-tool-" + tool.name;
    if (const std::string program = find_program(name); program != libexec_path(name))
      tool = describe(program);
  }
  return tools;
}

}  // namespace

Toolbox Toolbox::discover(const Settings& settings) {
  Toolbox own;
  for (const std::string& file : settings.tool_files) own.add(describe(absolute_path(file)));
  for (const std::string& folder : settings.tool_folders) own.add_folder(absolute_path(folder));

  // A replacement keeps the place of its built-in.
  Toolbox box;
  for (Tool& builtin : builtins()) {
    const Tool* replacement = own.find(builtin.name);
    box.add(replacement != nullptr ? *replacement : std::move(builtin));
  }
  for (Tool& tool : own.tools_) box.add(std::move(tool));
  return box;
}

const Tool* Toolbox::find(std::string_view name) const {
  const auto found = std::ranges::find(tools_, name, &Tool::name);
  return found == tools_.end() ? nullptr : &*found;
}

std::vector<std::string> Toolbox::names() const {
  std::vector<std::string> names;
  names.reserve(tools_.size());
  for (const Tool& tool : tools_) names.push_back(tool.name);
  return names;
}

void Toolbox::add(Tool tool) {
  if (find(tool.name) == nullptr) tools_.push_back(std::move(tool));
}

void Toolbox::add_folder(const std::string& folder) {
  for (const std::string& name : list_directory(folder)) {
    const std::string path = join_path(folder, name);
    if (name.starts_with('.') || name.ends_with('~') || !is_executable(path)) continue;
    try {
      add(describe(path));
    } catch (const Error& error) {
      warn(error.what());
    }
  }
}

}  // namespace raider
