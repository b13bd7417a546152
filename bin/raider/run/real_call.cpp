#include "run/real_call.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/words.h"
#include "core/arguments.h"

namespace raider {
namespace {

/// A timeout of more seconds than this is meant in milliseconds.
constexpr double longest_timeout = 3600;

ToolCall unwrapped(const ToolCall& call, const Toolbox& tools) {
  const Tool* carrier = tools.find(call.name);
  if (carrier == nullptr || carrier->role != "call_found_tool") return call;
  const Tool* tool = tools.find(call.arguments["name"].text());
  if (tool == nullptr || tool == carrier) return call;
  const Json given = call.arguments["arguments"];
  const Json arguments =
      given.is_null() ? Json::object() : Json::try_parse(given.text()).value_or(given);
  return arguments.is_object() ? ToolCall{call.id, tool->name, arguments, call.invalid} : call;
}

bool answers_to(const Tool& tool, const std::string& key) {
  const auto has = [&](const Json& names) {
    return std::ranges::any_of(names.strings(),
                               [&](const auto& name) { return alias_key(name) == key; });
  };
  return tool.server.empty() && (alias_key(tool.name) == key || has(tool.claude["names"]) ||
                                 has(tool.described["aliases"]["names"]));
}

/// The tool of that very name comes first.
std::vector<const Tool*> tools_called(const std::string& name, const Toolbox& tools) {
  // Some models put a namespace in front, as in "functions.bash".
  const std::string key = alias_key(name.substr(name.find_last_of(".:") + 1));
  std::vector<const Tool*> found;
  for (const Tool& tool : tools.all()) {
    if (tool.name == name)
      found.insert(found.begin(), &tool);
    else if (answers_to(tool, key))
      found.push_back(&tool);
  }
  return found;
}

Json in_seconds(Json arguments, const Tool& tool, const std::string& called_as) {
  const bool is_claudes = is_among(called_as, tool.claude["names"].strings());
  for (const std::string& name : tool.claude["milliseconds"].strings())
    if (const double given = arguments[name].number(); given > (is_claudes ? 999 : longest_timeout))
      arguments.set(name, Json(std::ceil(given / 1000)).integer());
  return arguments;
}

ToolCall fitted(const ToolCall& call, const Tool& tool) {
  ToolCall real = call;
  real.name = tool.name;
  try {
    if (!call.invalid.empty()) return real;
    real.arguments = in_seconds(fit_arguments(call.arguments, tool), tool, call.name);
    std::ignore =
        tool.paths_in(real.arguments);  // refuses a malformed patch before anybody is asked
  } catch (const Error& error) {
    real.invalid = error.what();
  }
  return real;
}

/// For a command that is just `[cd FOLDER &&] NAME <<'END'`, a patch and END: the arguments with
/// which the tool of that name does the same.
std::optional<Json> patch_in(std::string_view command, std::string folder, const Tool& tool) {
  command = trim(command);
  const std::size_t first = command.find('\n');
  const std::size_t last = command.rfind('\n');
  if (first == last || command.substr(0, first).find_first_of("$`;|*~") != std::string_view::npos)
    return std::nullopt;
  std::vector<std::string> words =
      split_arguments(replace_all(command.substr(0, first), "<<", " << "));
  if (words.size() == 6 && words[0] == "cd" && words[2] == "&&") {
    folder = join_path(folder, words[1]);
    words.erase(words.begin(), words.begin() + 3);
  }
  if (words.size() != 3 || alias_key(words[0]) != alias_key(tool.name) || words[1] != "<<" ||
      words[2] != trim(command.substr(last)))
    return std::nullopt;
  Json arguments = Json::object({{tool.patch_argument, command.substr(first + 1, last - first)}});
  return arguments.set_if_any("working_directory", folder);
}

ToolCall out_of_shell(const ToolCall& call, const Tool& shell, const Toolbox& tools) {
  if (shell.command_argument.empty() || !shell.server.empty()) return call;
  for (const Tool& tool : tools.all()) {
    if (tool.patch_argument.empty()) continue;
    if (const auto arguments = patch_in(call.arguments[shell.command_argument].text(),
                                        call.arguments["working_directory"].text(), tool))
      return fitted({call.id, tool.name, *arguments}, tool);
  }
  return call;
}

}  // namespace

ToolCall real_call(const ToolCall& sent, const Toolbox& tools) {
  const ToolCall call = unwrapped(sent, tools);
  if (const Tool* tool = tools.find(call.name))
    if (const ToolCall real = fitted(call, *tool); real.invalid.empty())
      return out_of_shell(real, *tool, tools);
  // Where one name stands for several tools, the arguments tell which is meant.
  const std::vector<const Tool*> candidates = tools_called(call.name, tools);
  for (const Tool* tool : candidates)
    if (const ToolCall real = fitted(call, *tool); real.invalid.empty())
      return out_of_shell(real, *tool, tools);
  return candidates.empty() ? call : fitted(call, *candidates[0]);
}

std::string mend_made_up_paths(ToolCall& call, const Tool& tool, const std::string& root) {
  std::string remark;
  for (const std::string& argument : tool.path_arguments) {
    const std::string given = normal_path(call.arguments[argument].text());
    if (!given.starts_with('/') || is_within(given, root) || exists(parent_of(given))) continue;
    std::size_t slash = 0;
    while (slash != std::string::npos && !is_regular_file(root + given.substr(slash)))
      slash = given.find('/', slash + 1);
    if (slash == std::string::npos) continue;
    call.arguments.set(argument, given.substr(slash + 1));
    remark += fmt::format("\n\n[There is no {}, so this is {}.]", given, given.substr(slash + 1));
  }
  return remark;
}

}  // namespace raider
