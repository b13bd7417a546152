#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// One thing that a project would run, or widen its rights with.
struct Claim {
  /// A few words, such as "hooks".
  std::string kind;
  /// All of it, for the person who decides.
  std::vector<std::string> lines;
  std::string digest;
  bool is_granted = false;
  /// It has a PreToolUse hook, which may be all that stands between the model and harm.
  bool is_guard = false;
  /// The digests by which a record of 0.2.0 grants it too.
  std::vector<std::string> former_digests;
};

/// What the user has granted one project.
struct Grants {
  std::set<std::string> digests;
  /// Whether a guard is among them. A record of 0.2.0 does not say.
  std::optional<bool> has_guard = false;
};

/// A claim is granted by the digest of `substance`, which must hold all that the claim does and no
/// name of a config file. Users' grants are stored: a change of its form takes them away.
Claim make_claim(std::string kind, std::vector<std::string> lines, const Json& substance);

/// Makes the claim to read a real path outside the repository, and all below it.
Claim target_claim(const std::string& link, const std::string& target);

/// The one place that decides whether a project gets what it claims. Each claim is granted on its
/// own, so a new or changed one neither rides on an older grant nor voids the others. Whoever
/// reads a file asks about what it has read, so nothing can change in between.
class Trust {
 public:
  Trust() = default;
  Trust(Grants granted, bool admits_all) : granted_(std::move(granted)), admits_all_(admits_all) {}

  /// Notes the claim, too.
  bool admit(Claim claim) const;
  /// For a link, import or setting that leads to `target`, outside the repository.
  bool admit_target(const std::string& link, const std::string& target) const;
  /// True if both lists are empty.
  bool admit_skill(const std::string& file, const std::vector<std::string>& allowed_tools,
                   const std::vector<std::string>& commands) const;

  /// From now on, whatever was granted: to find all claims, also those behind others.
  void admit_all() { admits_all_ = true; }
  [[nodiscard]] bool admits_all() const { return admits_all_; }
  /// Returns the claims that were made so far.
  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }
  /// Returns one line on what was left out so far, and the way out.
  [[nodiscard]] std::string warning() const;

  /// The lines of the claims that were left out so far.
  mutable std::vector<std::string> ignored;

 private:
  Grants granted_;
  bool admits_all_ = false;
  mutable std::vector<Claim> claims_;
  mutable std::set<std::string> noted_;
};

}  // namespace raider
