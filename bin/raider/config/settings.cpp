#include "config/settings.h"

#include "common/environment.h"
#include "common/files.h"
#include "common/paths.h"

namespace raider {

Settings Settings::load(const Options& options) {
  if (options.root.empty() || !is_directory(options.root))
    throw UsageError("the root '{}' is no directory", options.root);
  Settings settings{.root = real_path(options.root),
                    .keys = Keys::from_environment(),
                    .mode = options.mode.value_or(Mode::standard),
                    .tool_files = options.tool_files,
                    .tool_folders = split(get_env("RAIDER_TOOL_PATH").value_or(""), ':')};
  if (const auto home = get_env("HOME"))
    settings.tool_folders.push_back(join_path(*home, ".raider/tools"));

  Json engine = engine_options_from_environment();
  engine.merge(options.engine.assignments()).merge(options.engine.named());
  settings.engine = choose_engine(engine, settings.keys);
  settings.keys.wipe_environment();
  return settings;
}

}  // namespace raider
