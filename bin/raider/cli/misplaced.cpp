#include "cli/misplaced.h"

#include "common/text/text.h"

namespace raider {
namespace {

std::vector<std::string> flags_ignored_by(Subcommand subcommand) {
  switch (subcommand) {
    case Subcommand::mcp_serve: return {"--schema", "--file"};
    case Subcommand::tool:
      return {"--schema", "--file", "--max-tokens", "--max-cost", "--max-time"};
    case Subcommand::checkpoint: return {"--schema", "--file", "--provider", "--tool-runner"};
    case Subcommand::permissions_check: return {"--tool-runner"};
    case Subcommand::doctor: return {"--tool-runner", "--provider"};
    default: return {};
  }
}

/// A flag that is ignored would do what the user meant to preview, or print text to a parser.
void check_flags_for(Subcommand command, const Options& options) {
  if (options.revoke && command != Subcommand::trust)
    throw UsageError("--revoke belongs to 'raider trust'");
  if (options.dry_run && command != Subcommand::trust && command != Subcommand::config_migrate &&
      command != Subcommand::checkpoint)
    throw UsageError("this command has no --dry-run");
  if (!options.is_machine_output()) return;
  if (command == Subcommand::tool) throw UsageError("'raider tool' has no machine output");
  if (const auto& format = options.format.chosen();
      command == Subcommand::doctor && (!format || format->is_stream))
    throw UsageError("'doctor' has no events\nhint: use --json, --msgpack or --yaml");
  if (command == Subcommand::none && (options.export_skill || options.export_claude_skill))
    throw UsageError("an export has no machine output");
  if (command == Subcommand::session && options.events && options.words.all[1] != "show")
    throw UsageError("only 'session show' has --events");
}

}  // namespace

void refuse_misplaced_options(Subcommand subcommand, const Options& options) {
  check_flags_for(subcommand, options);
  const std::vector<std::string> lost = flags_ignored_by(subcommand);
  for (const std::string& word : options.forwarded)
    if (const std::string name = word.substr(0, word.find('=')); is_among(name, lost))
      throw UsageError("{} does not go with '{}'", name, options.words.all[0]);
}

}  // namespace raider
