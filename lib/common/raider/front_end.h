#pragma once

#include <map>
#include <string>

#include "common/os/child.h"
#include "common/raider/keys.h"

namespace raider {

/// The stored provider aliases, each with the variable that holds its key, or "".
using ProviderAliases = std::map<std::string, std::string>;
ProviderAliases stored_aliases();

/// Takes all keys out of the environment, those of the aliases too: for a program that lives long.
Keys withdraw_keys(const ProviderAliases& aliases = {});

/// The command for a `raider --rpc` that works in our place, and so gets all keys. It can be
/// spawned once. Add to its descriptors and environment, but do not replace them.
class RpcCommand : public Command {
 public:
  RpcCommand(const std::vector<std::string>& arguments, const Keys& keys);

 private:
  Fd keys_;
};

/// Why a raider ended early: the last of what it wrote to stderr, else how it ended.
std::string exit_explanation(std::string_view errors, ExitStatus status);

}  // namespace raider
