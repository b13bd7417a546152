#include "sandbox/caches.h"

#include <array>

#include "common/os/child.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

struct Caches {
  /// These are paths in the home, separated by spaces.
  std::string_view folders;
  /// They are made where this program is installed. Gradle and Maven often come with the project.
  std::string_view program;
};

constexpr auto known_caches = std::to_array<Caches>({
    {".cache .npm .cargo", "sh"},
    {".m2 .gradle", "java"},
    {".ivy2 .sbt", "sbt"},
    {"go/pkg go/bin .config/go", "go"},
    {".yarn", "yarn"},
    {".bun/install", "bun"},
    {".local/share/pnpm", "pnpm"},
    {".nuget .dotnet", "dotnet"},
    {".cpanm", "cpanm"},
    {".bundle", "bundle"},
    {".stack", "stack"},
    {".hex .mix", "mix"},
    {".pub-cache", "dart"},
    {".conan2", "conan"},
    // Their tools would prefer an empty one to the place that they use now.
    {".ccache .gem .cabal", ""},
});

}  // namespace

std::vector<std::string> find_caches(Placeholders& placeholders) {
  std::vector<std::string> caches;
  const auto add = [&](const std::string& path) {
    if (is_directory(path) && !is_among(real_path(path), caches)) caches.push_back(real_path(path));
  };
  const std::vector<std::string> search_path = split(get_env("PATH").value_or(""), ':');
  if (const auto home = get_env("HOME"); home && is_directory(*home))
    for (const auto& [folders, program] : known_caches) {
      const bool is_installed =
          !program.empty() && find_executable(std::string(program), search_path);
      for (const std::string& name : split(folders, ' ')) {
        if (is_installed) placeholders.make_if_missing(join_path(*home, name));
        add(join_path(*home, name));
      }
    }
  for (const char* variable : {"XDG_CACHE_HOME", "CARGO_HOME", "GOCACHE", "GOMODCACHE",
                               "npm_config_cache", "CCACHE_DIR", "GRADLE_USER_HOME"})
    if (const auto path = get_env(variable); path && path->starts_with('/')) {
      placeholders.make_if_missing(normal_path(*path));
      add(*path);
    }
  return caches;
}

}  // namespace raider
