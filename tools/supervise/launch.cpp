#include "launch.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "common/raider/keys.h"

namespace raider {
namespace {

constexpr double default_timeout_seconds = 120;

std::string program_of(const Json& call) {
  if (call.has("program")) return absolute_path(call.string("program"));
  const std::string& name = call.string("name");
  if (contains(name, "/")) throw Error("no built-in tool is called '{}'", name);
  return find_program("raider-tool-" + name);
}

Fd hand_over_keys(const Json& given, Command& command) {
  if (given.empty()) return {};
  Keys keys;
  std::vector<std::string> owners;
  for (const auto& [owner, key] : given.members()) {
    keys.set(owner, key.text());
    owners.push_back(owner);
  }
  return keys.hand_over(command, owners);
}

}  // namespace

ToolInvocation ToolInvocation::from(const Json& call, const std::string& state_directory,
                                    Sandbox& sandbox) {
  const std::string root = normal_path(absolute_path(call["root"].text()));
  if (!is_directory(root)) throw Error("the root '{}' is not a directory", root);
  Json context = call["context"].is_object() ? call["context"] : Json::object();
  context.set("call", call["call"]).set("root", root);

  Command command{.argv = {program_of(call)}, .directory = root, .group = Group::session};
  if (call["preview"].flag()) command.argv.emplace_back("--preview");
  command.environment = {{"PWD", root}, {"RAIDER_STATE_DIR", state_directory}};
  for (const auto& [name, value] : call["env"].members())
    command.environment[name] = value.is_null() ? std::nullopt : std::optional(value.text());
  const std::string facts = context.dump();
  command.environment["RAIDER_CONTEXT"] = facts;
  command.environment["RAIDER_KEYS_FD"] = std::nullopt;
  Fd keys = hand_over_keys(call["keys"], command);
  Confinement confinement;
  if (call.has("sandbox"))
    confinement = sandbox.confine(command, call["sandbox"], context, state_directory);
  else if (call["changes"].flag())
    confinement = sandbox.stand_aside();

  const double timeout = call["timeout"].number();
  return {.call = call.string("call"),
          .name = call.string("name"),
          .command = std::move(command),
          .context = facts + '\n',
          .arguments = (call.has("arguments") ? call["arguments"].dump() : "{}") + '\n',
          .is_jsonl = call["protocol"] == "jsonl" && !call["preview"].flag(),
          .is_sandboxed = call.has("sandbox"),
          .may_change_files = call["changes"].flag(),
          .may_start_ahead = call["standby"].flag() && !call.has("sandbox") && !keys,
          .timeout = timeout > 0 ? timeout : default_timeout_seconds,
          .keys = std::move(keys),
          .confinement = std::move(confinement)};
}

}  // namespace raider
