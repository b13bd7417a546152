// Finds the versions of hidden files that git keeps.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/raider/secret_files.h"
#include "sandbox/git_files.h"
#include "sandbox/request.h"

namespace raider {

/// What one repository has in its newest 20,000 commits, its stashes and its indexes.
class History {
 public:
  struct Hidden {
    std::set<std::string> paths;
    std::set<std::string> blobs;
  };

  /// `globs` name the files that are hidden besides the secret ones.
  explicit History(const std::vector<std::string>& globs);

  /// Reads what is new since the last time. `checkouts` are those that share the repository. It
  /// returns the paths that may be hidden and that a new commit has changed.
  std::set<std::string> update(const std::vector<Checkout>& checkouts, const std::string& home);

  /// This is `sha1` or `sha256`.
  [[nodiscard]] const std::string& object_format(const Checkout& checkout);
  /// Returns the paths that this call must not read, and their blobs.
  [[nodiscard]] Hidden hidden(const SandboxRequest& request) const;
  /// Tells whether the blob was in a file of settings before any command ran.
  [[nodiscard]] bool had_setting(const std::string& blob) const { return settings_.contains(blob); }

 private:
  using Versions = std::map<std::string, std::set<std::string>>;

  void keep(const Versions& found, const std::multimap<std::string, std::string>& readable,
            const Git& git);
  [[nodiscard]] bool may_be_hidden(const std::string& path, const SecretFiles& secrets) const;
  [[nodiscard]] bool meets_rule(const std::string& absolute) const;

  std::vector<Glob> rules_;
  std::set<std::string> tops_;
  /// Maps each path that may be hidden to its blobs.
  Versions versions_;
  std::set<std::string> settings_;
  /// All that these commits reach has been read.
  std::set<std::string> tips_;
  std::string object_format_;
  bool has_unread_top_ = false;
  double updated_ = 0;
};

}  // namespace raider
