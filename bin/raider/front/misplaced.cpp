#include "front/misplaced.h"

#include "common/text.h"

namespace raider {
namespace {

std::vector<std::string> lost_on(Subcommand subcommand) {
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

}  // namespace

void refuse_misplaced_options(Subcommand subcommand, const Options& options) {
  const std::vector<std::string> lost = lost_on(subcommand);
  for (const std::string& word : options.forwarded)
    if (const std::string name = word.substr(0, word.find('=')); is_among(name, lost))
      throw UsageError("{} does not go with '{}'", name, options.words.all[0]);
}

}  // namespace raider
