#include "config/project_tools.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/glob.h"
#include "common/text/words.h"
#include "config/key_table.h"

namespace raider {
namespace {

bool selects(const std::string& selector, const Settings& settings) {
  if (selector == "*") return true;
  if (selector.starts_with('/') || selector.starts_with("~/") || selector == "~") {
    const std::string pattern = normal_path(settings.resolved(selector));
    // The root is a real path, so the part in front of the wildcards has to be one too.
    const std::size_t wildcard = pattern.find_first_of("*?");
    if (wildcard == std::string::npos) return real_path(pattern) == settings.root;
    const std::size_t slash = pattern.rfind('/', wildcard);
    return Glob(join_path(real_path(pattern.substr(0, slash + 1)), pattern.substr(slash + 1)),
                Glob::Syntax::wildcards)
        .matches(settings.root);
  }
  if (selector.empty() || selector.starts_with('~') || selector.starts_with('.') ||
      selector.find_first_of("/*?") != std::string::npos)
    throw Error("is no selector\nhint: use '*', or a path that starts with '/' or '~/'");
  return false;
}

/// A folder of tools may also hold their data and a README, which need no run bit.
bool looks_like_program(const std::string& path) {
  if (!is_regular_file(path) || ::access(path.c_str(), R_OK) != 0) return false;
  std::array<char, 4> start{};
  const std::string_view magic(start.data(), read_some(Fd::open(path, O_RDONLY).get(), start));
  return magic.starts_with("#!") || magic == "\177ELF";
}

}  // namespace

bool may_name_tool(std::string_view file) { return !file.starts_with('.') && !file.ends_with('~'); }

void name_tools_without_run_bit(const std::string& folder, Settings& settings) {
  for (const std::string& name : list_directory(folder))
    if (const std::string path = join_path(folder, name);
        may_name_tool(name) && !is_executable(path) && looks_like_program(path))
      settings.warnings.push_back(fmt::format("the tool '{}' is not executable\nhint: chmod +x {}",
                                              path, shell_quote(path)));
}

std::vector<ToolGrant> tool_grants(const Settings& settings) {
  std::vector<ToolGrant> grants;
  for (const Entry* entry : settings.layers().all("project_tools")) {
    try {
      grants.push_back({.selector = entry->name,
                        .tools = shaped(entry->value, KeyFacts::Shape::names).strings(),
                        .matches = selects(entry->name, settings)});
    } catch (const Error& error) {
      throw ConfigError("{}: '{}' of 'project_tools' {}", entry->place(), entry->name,
                        error.what());
    }
  }
  return grants;
}

std::vector<std::string> withheld_tools(const std::vector<ToolGrant>& grants) {
  std::set<std::string> withheld;
  for (const ToolGrant& grant : grants) withheld.insert(grant.tools.begin(), grant.tools.end());
  for (const ToolGrant& grant : grants)
    if (grant.matches)
      for (const std::string& tool : grant.tools) withheld.erase(tool);
  return {withheld.begin(), withheld.end()};
}

}  // namespace raider
