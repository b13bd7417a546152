#include "config/command_line.h"

#include "common/os/error.h"
#include "config/config_file.h"
#include "config/key_table.h"

namespace raider {
namespace {

void read_assignments(const Json& assignments, Entries& entries,
                      std::vector<std::string>& warnings) {
  for (const auto& [key, value] : assignments.members()) {
    Entry entry{.key = key, .value = value, .source = "-o"};
    const KeyFacts* facts = facts_of(key);
    if (facts == nullptr)
      add_ignored(entry, "unknown key", entries, warnings, hint_for_typo(key, key_names()));
    else if (facts->scope != KeyFacts::Scope::anywhere)
      throw Error("-o cannot set '{}'\nhint: put it in a config file", key);
    else {
      if (key == "skills") entry.value = shaped(value, KeyFacts::Shape::names);
      add_entry(entry, entries, warnings);
    }
  }
}

}  // namespace

void read_command_line(const Options& options, Entries& entries,
                       std::vector<std::string>& warnings) {
  const auto add = [&](const std::string& key, const Json& value, const std::string& source) {
    if (!value.is_null())
      add_entry({.key = key, .value = value, .source = source}, entries, warnings);
  };
  try {
    const Json environment = engine_options_from_environment();
    for (const auto& [key, value] : environment.members()) {
      const bool is_replay = environment.has("file") && (key == "file" || key == "engine");
      add(key, value, is_replay ? "env RAIDER_REPLAY" : "env RAIDER_" + upper_case(key));
    }
    read_assignments(options.engine.assignments(), entries, warnings);
    add("engine", options.engine.named()["engine"], "-e");
    add("model", options.engine.named()["model"], "-m");
    add("effort", options.engine.named()["effort"], "--effort");
    add("api_key", options.engine.named()["api_key"], "-k");
    if (options.perl) add("perl", true, "--perl");
    if (options.claude) add("claude", true, "--claude");
    if (options.openai) add("skills", "openai", "--openai");
    add("skills", options.skill_folders, "--skills");
    if (!options.packs.empty()) add("packs", options.packs, "--pack");
    add("detect", options.detect, options.detect.value_or(true) ? "--detect" : "--no-detect");
    if (options.mode) add("permissions.default_mode", name_of(*options.mode), "--permission-mode");
    add("permissions.allow", options.allow_rules, "--allow");
    add("permissions.deny", options.deny_rules, "--deny");
    if (options.sandbox) add("sandbox", name_of(*options.sandbox), "--sandbox");
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
}

}  // namespace raider
