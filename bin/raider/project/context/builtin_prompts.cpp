#include "project/context/builtin_prompts.h"

#include "common/os/paths.h"
#include "project/context/reader.h"

namespace raider {
namespace {

/// A project with only Claude Code's files keeps its instructions where that agent finds them too.
std::string about_instructions(std::string_view prompt, const Settings& settings) {
  const std::string file = settings.layout == Layout::claude
                               ? "CLAUDE.md"
                               : relative_to(settings.context.instructions_file, settings.root);
  return replace_all(shipped_prompt(prompt), "{file}", file);
}

}  // namespace

std::string init_prompt(const Settings& settings) { return about_instructions("init", settings); }

std::string prompt_builder_prompt(const Settings& settings) {
  return about_instructions("prompt-builder", settings);
}

}  // namespace raider
