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
  /// This is a repository that has hidden files, while a call runs.
  struct InUse {
    History* history;
    std::vector<Checkout> checkouts;
    std::vector<std::shared_ptr<IndexMarks>> marks;

    /// Takes the marks off. It returns a line for the model if the call has changed a hidden file
    /// in git, which git then did blindly, or if marks stay.
    [[nodiscard]] std::string release(const std::string& home) const;
  };

  /// Hides the committed versions of the hidden files. Our files go into `folder`.
  std::vector<InUse> hide_versions(const std::vector<Checkout>& checkouts,
                                   const SandboxRequest& request, const Findings& found,
                                   const std::string& folder, View& view);

  /// Tells whether each file at or below `path` was among a repository's settings from the start.
  [[nodiscard]] bool had_settings(const std::string& path) const;

 private:
  /// Agents with other rules may share a sandbox, so there is one for each git folder and globs.
  std::map<std::pair<std::string, std::vector<std::string>>, History> histories_;
  ObjectHider hider_;
};

}  // namespace raider
