#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sandbox/history.h"
#include "sandbox/index_marks.h"
#include "sandbox/object_store.h"
#include "sandbox/survey.h"

namespace raider {

/// Keeps the hidden files out of what git can show, while git goes on working.
class Repositories {
 public:
  using Marks = std::vector<std::shared_ptr<IndexMarks>>;

  /// Hides the committed versions of the hidden files. Our files go into `folder`. It returns the
  /// marks that the call needs while it runs.
  Marks hide_versions(const std::vector<Checkout>& checkouts, const SandboxRequest& request,
                      const Findings& found, const std::string& folder, View& view);

  /// Tells whether each file at or below `path` was among a repository's settings from the start.
  [[nodiscard]] bool had_settings(const std::string& path) const;

 private:
  /// Agents with other rules may share a sandbox, so there is one for each git folder and globs.
  std::map<std::pair<std::string, std::vector<std::string>>, History> histories_;
  ObjectHider hider_;
  /// Calls that run at the same time share the marks of a checkout.
  std::map<std::string, std::weak_ptr<IndexMarks>> marks_;
};

}  // namespace raider
