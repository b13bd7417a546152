#include "policy/call.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/shell/read_only.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

using Paths = Disk::Paths;

constexpr std::size_t max_folders = 8;
constexpr std::size_t max_command_paths = 20'000;

std::vector<CallPath> locate(const Paths& absolute, const Disk& disk) {
  const Paths real = disk.resolve(absolute);
  std::vector<CallPath> paths;
  paths.reserve(absolute.size());
  for (std::size_t i = 0; i < absolute.size(); ++i)
    paths.push_back({normal_path(absolute[i]), real.at(i)});
  return paths;
}

void examine_paths(PolicyCall& call, const Policy& policy, const Json& arguments,
                   const Disk& disk) {
  Paths absolute;
  for (const std::string& argument : call.tool.path_arguments)
    for (const std::string& path : arguments[argument].strings())
      absolute.push_back(join_path(policy.root, path));
  if (absolute.empty() && call.tool.effect == Effect::read)
    call.paths.push_back({policy.root, policy.root});
  if (absolute.empty()) return;
  const std::size_t count = absolute.size();
  if (call.tool.effect == Effect::write)
    for (const std::string& name : guarded_names())
      absolute.push_back(join_path(policy.root, name));
  call.paths = locate(absolute, disk);
  for (; call.paths.size() > count; call.paths.pop_back())
    call.guarded.push_back(call.paths.back().real);
}

std::optional<Reading> reading_in(const std::string& folder, const SimpleCommand& command,
                                  const Disk& disk) {
  Paths words;
  Paths matched;
  for (const ShellWord& word : command.words) {
    const Paths matches = word.is_glob ? disk.expand(folder, word.value) : Paths{};
    if (matches.empty()) words.push_back(word.value);
    words.insert(words.end(), matches.begin(), matches.end());
    matched.insert(matched.end(), matches.begin(), matches.end());
  }
  std::optional<Reading> reading = reading_of(words);
  // bash sorts by the locale, so any of them may stand where a file does.
  if (reading && matched.size() > 1 && reading->has_pattern)
    reading->paths.insert(reading->paths.end(), matched.begin(), matched.end());
  return reading;
}

/// A `cd` may fail or stand in a subshell, so every later command is judged in both folders.
std::optional<CommandReads> reads_of(const PolicyCall& call, const Disk& disk) {
  Paths folders{call.directory};
  Paths named{call.directory};
  std::vector<std::size_t> trees;
  for (const SimpleCommand& command : call.script.commands) {
    for (const std::string& folder : Paths(folders)) {
      const std::optional<Reading> reading = reading_in(folder, command, disk);
      if (!reading) return std::nullopt;
      for (const std::string& path : reading->paths) {
        if (reading->takes_no_folder && !disk.expand(folder, path + "/").empty())
          return std::nullopt;
        if (reading->descends) trees.push_back(named.size());
        named.push_back(join_path(folder, path));
        if (reading->changes_folder) folders.push_back(named.back());
      }
      if (folders.size() > max_folders || named.size() > max_command_paths) return std::nullopt;
    }
  }
  CommandReads reads{.paths = locate(named, disk)};
  for (const std::size_t index : trees) reads.trees.push_back(reads.paths[index]);
  return reads;
}

void examine_command(PolicyCall& call, const Policy& policy, const Json& arguments,
                     const Disk& disk) {
  call.command = arguments[call.tool.command_argument].text();
  call.script = parse_shell(call.command);
  call.invocations = invocations_of(call.script);
  call.directory = policy.root;
  if (policy.mode == Mode::bypass && !policy.is_read_only) return;
  if (const std::string folder = arguments["working_directory"].text(); !folder.empty())
    call.directory = disk.resolve({join_path(policy.root, folder)}).at(0);
  if (!call.script.opaque.empty() || !std::ranges::all_of(call.script.commands, may_be_read_only))
    return;
  try {
    call.reads = reads_of(call, disk);
  } catch (const Error&) {
    call.reads.reset();  // an argument that cannot be resolved cannot be judged
  }
}

std::string subject_of(const Tool& tool, const Json& arguments) {
  const std::string& name = tool.subject_argument;
  const Json given = arguments[name];
  std::string_view subject = trim(given.text());
  const Json fallback = tool.parameters["properties"][name]["default"];
  if (subject.empty()) subject = fallback.text();
  return std::string(subject.substr(subject.starts_with('/') ? 1 : 0));
}

}  // namespace

const std::vector<std::string>& guarded_names() {
  static const std::vector<std::string> names{".git",        ".raider",   ".claude",
                                              ".raider.yml", ".mcp.json", ".claude.json"};
  return names;
}

bool needs_examining(const Policy& policy, const Tool& tool) {
  if (policy.mode != Mode::bypass || policy.is_read_only) return true;
  if (policy.is_in_worktree() && tool.effect == Effect::write) return true;
  return std::ranges::any_of(policy.rules, [&](const Rule& rule) {
    return rule.kind == Rule::Kind::deny && rule.applies_to(tool);
  });
}

PolicyCall examine(const Policy& policy, const Tool& tool, const Json& arguments,
                   const Disk& disk) {
  PolicyCall call{.tool = tool};
  if (!tool.path_arguments.empty()) examine_paths(call, policy, arguments, disk);
  if (!tool.command_argument.empty()) examine_command(call, policy, arguments, disk);
  if (!tool.url_argument.empty()) call.host = host_of(arguments[tool.url_argument].text());
  if (!tool.subject_argument.empty()) call.subject = subject_of(tool, arguments);
  return call;
}

std::string host_of(std::string_view url) {
  auto [scheme, host] = UrlOrigin::of(url);
  if (scheme != "http" && scheme != "https") return "";
  if (host.ends_with('.')) host.pop_back();
  return host;
}

}  // namespace raider
