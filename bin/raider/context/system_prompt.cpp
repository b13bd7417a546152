#include "context/system_prompt.h"

#include "common/files.h"
#include "common/install.h"

namespace raider {

std::string system_prompt(const Options& options, const Settings& settings,
                          const std::vector<std::string>& tool_names) {
  const std::string instructions =
      options.mission ? *options.mission : read_file(share_path("prompts/persona.md"));
  return fmt::format("{}\n---\nWorking directory: {}\nTools: {}", trim(instructions), settings.root,
                     join(tool_names, ", "));
}

}  // namespace raider
