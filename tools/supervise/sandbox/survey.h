#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/os/directory.h"
#include "common/raider/secret_files.h"
#include "sandbox/request.h"

namespace raider {

/// What lies on the disk that a sandbox must guard, by real paths.
struct Findings {
  /// These are the well-known secret files and folders that no rule lifts.
  std::set<std::string> secrets;
  /// These meet the globs of the request.
  std::set<std::string> hidden;
  std::set<std::string> read_only;
  /// These are among the secret or hidden ones because a symlink of such a name leads to them.
  std::set<std::string> link_targets;
  /// These are settings and start-up files by their names, and may be symlinks.
  std::set<std::string> settings;
  /// Each of these has a `.git`.
  std::set<std::string> checkouts;
  std::set<std::string> sockets;
};

/// Tells whether a path leads through a folder or file of raider's or Claude Code's settings.
bool has_settings_name(std::string_view path);

/// The keys and certificates in there are public, and their packages need them.
bool holds_packages(std::string_view folder);

/// Looks through the project before each command. It lists again only the folders that changed.
class Survey {
 public:
  /// `projects` are searched at any depth, and the home near its top. This throws an Error past
  /// 200,000 folders.
  Findings find(const SandboxRequest& request, const std::vector<std::string>& projects);
  /// Looks only where the request lets a command write.
  Findings find_in_roots(const SandboxRequest& request);

 private:
  class Walk;

  struct Listing {
    double changed = 0;
    std::vector<std::string> folders;
    /// These have a name that matters.
    std::vector<DirectoryEntry> notable;
  };

  std::map<std::string, Listing> listings_;
  /// The listings hold for these globs.
  std::vector<std::string> globs_;
};

}  // namespace raider
