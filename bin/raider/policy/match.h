#pragma once

#include <string>
#include <vector>

#include "common/shell/command_pattern.h"
#include "common/text/glob.h"
#include "policy/call.h"

namespace raider {

/// Absolute globs, each of which also stands for all in a folder that it matches.
class PathPattern {
 public:
  explicit PathPattern(const std::vector<std::string>& globs);

  [[nodiscard]] bool covers(std::string_view path) const;
  /// Whether it covers any form of any of these.
  [[nodiscard]] bool catches(const std::vector<CallPath>& paths) const;
  [[nodiscard]] bool may_match_below(const CallPath& folder) const;

 private:
  std::vector<Glob> globs_;
};

/// For a deny or ask rule: whether any part of the call, in any of its forms, meets it.
Match catches(const Policy& policy, const Rule& rule, const PolicyCall& call);

/// One of the allow rules that together cover all of the call; null if they do not.
const Rule* allowing_rule(const Policy& policy, const PolicyCall& call);

/// Whether a deny or ask rule for reading is about one of these files, or may be.
bool restricts(const Policy& policy, const CommandReads& reads);

/// The absolute globs, in the full syntax of Glob, of a rule with a path. A folder that one
/// matches stands for all in it.
std::vector<std::string> globs_of(const Policy& policy, const Rule& rule);

}  // namespace raider
