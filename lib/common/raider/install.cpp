#include "common/raider/install.h"

#include <filesystem>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

std::string prefix() {
  const std::string directory = parent_of(std::filesystem::read_symlink("/proc/self/exe").string());
  return parent_of(directory.ends_with("/libexec/raider") ? parent_of(directory) : directory);
}

}  // namespace

std::string find_program(std::string_view name) {
  std::vector<std::string> directories = split(get_env("RAIDER_EXEC_PATH").value_or(""), ':');
  const bool is_tool = name.starts_with("raider-tool-");
  directories.push_back(join_path(prefix(), is_tool ? "libexec/raider" : "bin"));
  for (const std::string& directory : directories)
    if (const std::string path = join_path(directory, name); is_executable(path))
      return absolute_path(path);
  throw Error("cannot find '{}' in {}", name, join(directories, ", "));
}

std::string share_path(std::string_view name) {
  return join_path(join_path(prefix(), "share/raider"), name);
}

std::string libexec_path(std::string_view name) {
  return join_path(join_path(prefix(), "libexec/raider"), name);
}

}  // namespace raider
