#pragma once

#include <string>
#include <vector>

#include "policy/mode.h"
#include "tools/tool.h"

namespace raider {

struct Policy {
  Mode mode = Mode::standard;
  /// Real paths, the active root first.
  std::vector<std::string> roots;
};

/// A path argument of a call, absolute: as it was named, and with its symlinks resolved.
struct CallPath {
  std::string named;
  std::string real;
};

struct PolicyCall {
  const Tool& tool;
  Json arguments;
  std::vector<CallPath> paths;
};

struct Decision {
  enum class Verdict { allow, ask, deny };

  Verdict verdict = Verdict::allow;
  std::string reason;
  /// What would let the call run, for a refusal.
  std::string way_out;
};

/// Whether `decide` looks at the paths of this tool's calls, which cost a round trip to resolve.
bool needs_paths(const Policy& policy, const Tool& tool);

/// A pure function: it touches no file and asks nobody.
Decision decide(const Policy& policy, const PolicyCall& call);

}  // namespace raider
