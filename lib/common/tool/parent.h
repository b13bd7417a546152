#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/os/child.h"

namespace raider {

/// For a process that runs other people's programs: it adopts their orphans, and none of the
/// descriptors that it inherited beyond 0, 1 and 2 reaches them.
void become_parent();

/// For a program that a model starts: the call's variables are gone, and nothing waits for a
/// person.
std::map<std::string, std::optional<std::string>> unattended_environment();

/// Reaps every child that has ended. `claim` sees each first; it returns true once it has waited
/// for that child itself.
void reap_children(const std::function<bool(pid_t)>& claim);

}  // namespace raider
