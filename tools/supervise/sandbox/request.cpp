#include "sandbox/request.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

SandboxRequest SandboxRequest::from(const Json& sandbox, const Json& context,
                                    std::string state_directory) {
  const auto home = get_env("HOME");
  SandboxRequest request{.root = real_path(context["root"].text()),
                         .project = context["project"].text(),
                         .home = home ? real_path(*home) : "",
                         .state_directory = std::move(state_directory),
                         .hidden = sandbox["hidden"].strings(),
                         .read_only = sandbox["read_only"].strings(),
                         .lifted = context["secrets"]["lifted"].strings()};
  if (!context.has("secrets")) request.lifted = {"/"};
  for (const std::string& folder : sandbox["writable"].strings()) {
    // An earlier command may have put a link where one root lies in another.
    if (real_path(folder) != folder)
      throw Error("cannot open '{}' to the sandbox: it leads through a symlink", folder);
    if (exists(folder)) request.writable.push_back(folder);
  }
  return request;
}

bool SandboxRequest::may_write(const std::string& path) const {
  return std::ranges::any_of(writable, [&](const auto& folder) { return is_within(path, folder); });
}

}  // namespace raider
