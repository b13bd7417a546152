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

/// Returns the indices of the command's parts that no allow rule covers.
std::vector<std::size_t> uncovered_parts(const Policy& policy, const PolicyCall& call);

/// Returns all that the command reads, if each of its parts is on the read-only list.
std::optional<CommandReads> reads_of(const PolicyCall& call);

/// Tells whether all parts of the command only read, and only what needs no question.
bool only_reads(const Policy& policy, const PolicyCall& call);

/// The absolute globs, in the full syntax of Glob, of a rule with a path. A folder that one
/// matches stands for all in it.
std::vector<std::string> globs_of(const Policy& policy, const Rule& rule);

}  // namespace raider
