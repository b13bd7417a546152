#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/encoding/format.h"
#include "common/raider/engine_choice.h"
#include "common/raider/options.h"
#include "core/mode.h"

namespace raider {

/// The command line, checked but not yet merged with the configuration.
struct Options {
  Words words;
  /// The options again, one word each and without a key: for a raider that this one starts.
  Arguments forwarded;

  EngineFlags engine;
  std::string fallback;
  std::string provider;
  std::string provider_endpoint;
  bool allow_internal = false;

  std::string root = ".";
  bool interactive = false;
  bool one_shot = false;
  bool rpc = false;
  bool ignores_stdin = false;
  bool customize_prompt = false;
  std::int64_t max_iterations = 10000;

  std::vector<std::string> attachments;
  std::string schema;
  std::string check;
  std::int64_t check_tries = 3;
  std::optional<std::int64_t> max_tokens;
  std::optional<double> max_cost;
  std::optional<double> max_seconds;
  bool patch = false;
  /// The scratch copy that the tools work in, for --patch and `raider replay`.
  std::string work_in;

  std::optional<std::string> session;
  bool continues = false;
  bool no_session = false;
  bool full_history = true;
  /// Started by another raider, which hands over an AgentSpec and sets `session_fields` from it.
  bool is_subagent = false;
  Json session_fields;

  std::optional<std::string> mission;
  bool bare = false;
  bool claude = false;
  bool openai = false;
  std::vector<std::string> skill_folders;
  std::vector<std::string> packs;
  std::vector<std::string> no_packs;
  std::optional<bool> detect;
  /// "" for the default path.
  std::optional<std::string> export_skill;
  std::optional<std::string> export_claude_skill;

  std::vector<std::string> tool_files;
  /// An exclusive list, which may be empty.
  std::optional<std::vector<std::string>> only_tools;
  bool perl = false;
  std::string tool_runner;
  std::string tool_root;

  std::optional<Mode> mode;
  std::vector<std::string> allow_rules;
  std::vector<std::string> deny_rules;
  std::optional<Sandbox> sandbox;
  bool trust = false;
  bool fail_on_denied = false;
  std::string permission_channel;

  FormatFlags format;
  bool events = false;
  bool deltas = false;
  std::optional<bool> trace;
  bool no_color = false;
  bool quiet = false;

  /// These are the names of the given options that only a subcommand takes.
  Arguments command_options;
  bool dry_run = false;
  bool partial = false;
  bool revoke = false;
  bool help = false;
  bool version = false;

  [[nodiscard]] bool is_machine_output() const { return events || format.chosen(); }
  [[nodiscard]] bool resumes() const { return session || continues; }
};

/// Parses the arguments of `raider`, and throws UsageError if they are wrong.
Options parse_command_line(const Arguments& arguments);

/// Returns those of `options.forwarded` that the table marks as inherited by subagents.
Arguments inherited_options(const Options& options);

}  // namespace raider
