#include "policy/call.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/raider/guarded_names.h"
#include "common/shell/read_only.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

using Paths = Disk::Paths;

constexpr std::size_t max_folders = 8;
constexpr std::size_t max_command_paths = 20'000;

std::string settings_names() { return fmt::format(".git {} {}", settings_folders, settings_files); }

std::vector<CallPath> locate(const Paths& absolute, const Disk& disk) {
  const Paths real = disk.resolve(absolute);
  std::vector<CallPath> paths;
  paths.reserve(absolute.size());
  for (std::size_t i = 0; i < absolute.size(); ++i)
    paths.push_back({normal_path(absolute[i]), real.at(i)});
  return paths;
}

/// Adds whichever forms of the path are secret, if there is such a file or `if_exists` is false.
void note_secret(Paths& secrets, const CallPath& path, const Disk& disk, bool if_exists) {
  Paths found = disk.secrets(path.real, Reach::named);
  if (found.empty() && path.named != path.real) found = disk.secrets(path.named, Reach::named);
  if (!found.empty() && (!if_exists || !disk.expand("/", path.real).empty()))
    secrets.push_back(found.front());
}

void examine_paths(PolicyCall& call, const Policy& policy, const Json& arguments,
                   const Disk& disk) {
  Paths absolute;
  for (const std::string& path : call.tool.paths_in(arguments))
    absolute.push_back(join_path(policy.root, path));
  if (absolute.empty() && call.tool.effect == Effect::read)
    call.paths.push_back({policy.root, policy.root});
  if (absolute.empty()) return;
  const std::size_t count = absolute.size();
  const bool writes = call.tool.effect == Effect::write;
  if (writes) {
    for (const std::string& name : split(settings_names(), ' '))
      absolute.push_back(join_path(policy.root, name));
    // They are often links into a repository of dotfiles, where they have other names.
    if (!policy.home.empty())
      for (const std::string& name : split(start_up_names, ' '))
        absolute.push_back(join_path(policy.home, name));
  }
  call.paths = locate(absolute, disk);
  for (; call.paths.size() > count; call.paths.pop_back())
    call.guarded.push_back(call.paths.back().real);
  // An edit shows the lines around it, but a new file has nothing to show.
  for (const CallPath& path : call.paths) note_secret(call.secrets, path, disk, writes);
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

void note_secrets(PolicyCall& call, const Policy& policy, CommandReads& reads,
                  const std::vector<Reach>& reaches, const Disk& disk) {
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const CallPath& path = reads.paths[i];
    if (reaches[i] == Reach::none) continue;
    // Any word may have been taken for a path, such as the filter of `jq .key`.
    note_secret(call.secrets, path, disk, true);
    const bool is_git = reaches[i] == Reach::tracked || reaches[i] == Reach::history;
    if (const std::size_t colon = path.named.rfind(':'); is_git && colon != std::string::npos) {
      const std::string file = normal_path(join_path(call.directory, path.named.substr(colon + 1)));
      note_secret(call.secrets, {file, file}, disk, false);  // as in `git show HEAD:.env`
    }
    // The sandbox hides what a command would come across.
    if (policy.mode == Mode::sandboxed && !policy.is_read_only) continue;
    if (reaches[i] != Reach::named && policy.holds(path.real))
      std::ranges::move(disk.secrets(path.real, reaches[i]), std::back_inserter(reads.secrets));
  }
}

/// The paths that one part of a command may read, before they are resolved.
struct PartPaths {
  Paths named;
  std::vector<Reach> reaches;
  std::vector<std::size_t> trees;
};

/// A `cd` may fail or stand in a subshell, so every later part is judged in both `folders`.
std::optional<PartPaths> paths_of(const SimpleCommand& command, Paths& folders, const Disk& disk) {
  if (folders.empty() || folders.size() > max_folders || !may_be_read_only(command))
    return std::nullopt;
  PartPaths part;
  for (const std::string& folder : Paths(folders)) {
    const std::optional<Reading> reading = reading_in(folder, command, disk);
    if (!reading) return std::nullopt;
    for (const std::string& path : reading->paths) {
      if (reading->takes_no_folder && !disk.expand(folder, path + "/").empty()) return std::nullopt;
      if (reading->descends()) part.trees.push_back(part.named.size());
      part.named.push_back(join_path(folder, path));
      part.reaches.push_back(reading->reach);
      if (reading->changes_folder) folders.push_back(part.named.back());
    }
  }
  return part;
}

bool may_change_folder(const SimpleCommand& command) {
  const auto program = std::ranges::find_if_not(command.words, &ShellWord::is_assignment);
  return program != command.words.end() &&
         is_among(program->value, {"cd", "pushd", "popd", "eval", "builtin", "command", "time"});
}

void find_reads(PolicyCall& call, const Policy& policy, const Disk& disk) {
  Paths folders{call.directory};
  Paths named;
  std::vector<std::optional<PartPaths>> parts;
  for (const SimpleCommand& command : call.script.commands) {
    const auto& part = parts.emplace_back(paths_of(command, folders, disk));
    if (part) named.insert(named.end(), part->named.begin(), part->named.end());
    if (!part && may_change_folder(command)) folders.clear();
    if (named.size() > max_command_paths) return;
  }
  const std::vector<CallPath> located = locate(named, disk);
  auto next = located.begin();
  for (const std::optional<PartPaths>& part : parts) {
    std::optional<CommandReads>& reads = call.reads.emplace_back();
    if (!part) continue;
    reads = CommandReads{.paths = {next, next + std::ssize(part->named)}};
    next += std::ssize(part->named);
    for (const std::size_t index : part->trees) reads->trees.push_back(reads->paths[index]);
    note_secrets(call, policy, *reads, part->reaches, disk);
  }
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
  if (!call.script.opaque.empty()) return;
  try {
    find_reads(call, policy, disk);
  } catch (const Error&) {
    call.reads.clear();  // an argument that cannot be resolved cannot be judged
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

bool has_guarded_name(std::string_view path) {
  const std::string text = '/' + lower_case(path) + '/';
  return std::ranges::any_of(split(fmt::format("{} {}", settings_names(), start_up_names), ' '),
                             [&](const auto& name) { return contains(text, '/' + name + '/'); });
}

bool needs_examining(const Policy& policy, const Tool& tool) {
  if (policy.mode != Mode::bypass || policy.is_read_only) return true;
  if (policy.sandbox != Sandbox::off && tool.effect == Effect::code) return true;
  if (policy.is_in_worktree() && tool.effect == Effect::write) return true;
  return std::ranges::any_of(policy.rules, [&](const Rule& rule) {
    return rule.kind == Rule::Kind::deny && rule.applies_to(tool);
  });
}

PolicyCall examine(const Policy& policy, const Tool& tool, const Json& arguments,
                   const Disk& disk) {
  PolicyCall call{.tool = tool};
  call.why_outside = trim(arguments[tool.described["leaves_sandbox"].text()].text());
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
