#include "sandbox/survey.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <deque>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/guarded_names.h"
#include "sandbox/git_files.h"

namespace raider {
namespace {

constexpr std::size_t max_folders = 200'000;
constexpr std::size_t max_home_folders = 1000;
constexpr int max_home_depth = 3;
/// A folder that changed this recently may change again without a new time stamp.
constexpr double time_stamp_seconds = 2;

using Globs = std::vector<Glob>;

bool any_matches(const Globs& globs, const std::string& path) {
  return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(path); });
}

/// Returns the whole path, or the folder above its first wildcard.
std::string literal_start(const std::string& glob) {
  const std::size_t wildcard = glob.find_first_of("*?[{\\");
  return wildcard == std::string::npos ? glob : parent_of(glob.substr(0, wildcard) + 'x');
}

bool is_guarded_name(std::string_view name) { return name == ".envrc" || has_settings_name(name); }

}  // namespace

bool has_settings_name(std::string_view path) {
  static const std::vector<std::string> names =
      split(fmt::format("{} {}", settings_folders, settings_files), ' ');
  return (path.starts_with('.') || contains(path, "/.")) &&
         std::ranges::any_of(split(path, '/'), [](auto& name) { return is_among(name, names); });
}

bool holds_packages(std::string_view folder) {
  return contains(folder, "/node_modules/") || contains(folder, "/site-packages/");
}

class Survey::Walk {
 public:
  Walk(Survey& survey, const SandboxRequest& request)
      : listings_(survey.listings_), request_(request), unlifted_(request.home, request.lifted) {
    std::vector<std::string> globs = request.hidden;
    globs.insert(globs.end(), request.read_only.begin(), request.read_only.end());
    if (std::exchange(survey.globs_, globs) != globs) listings_.clear();
    rules_ = Globs(globs.begin(), globs.end());
  }

  void project(const std::string& top) {
    for (std::vector<std::string> open{top}; !open.empty();) {
      const std::string folder = std::move(open.back());
      open.pop_back();
      for (std::string& below : visit(folder))
        if (!holds_packages(below.substr(top.size()) + '/')) open.push_back(std::move(below));
    }
  }

  void home() {
    for (const std::string& path : secrets_.at_fixed_places()) note_secret(path);
    std::deque<std::pair<std::string, int>> open{{request_.home, 0}};
    for (std::size_t count = 0; !open.empty() && count < max_home_folders; ++count) {
      const auto [folder, depth] = open.front();
      open.pop_front();
      for (const std::string& below : visit(folder))
        if (depth < max_home_depth && !name_of(below).starts_with('.') &&
            !holds_packages(below + '/'))
          open.emplace_back(below, depth + 1);
    }
  }

  /// Returns the paths that the glob matches.
  std::vector<std::string> rule(const std::string& text) {
    std::vector<std::string> matches;
    const Glob glob(text);
    const auto take = [&](const std::string& path) {
      const bool is_match = glob.matches(path) && exists(path);
      if (is_match) matches.push_back(path);
      return is_match;
    };
    std::vector<std::string> open{literal_start(text)};
    if (take(open.back())) return matches;
    for (std::size_t count = 0; !open.empty(); check_size(++count, text)) {
      const std::string folder = std::move(open.back());
      open.pop_back();
      const Listing& listing = listing_of(folder);
      for (const DirectoryEntry& entry : listing.notable) take(join_path(folder, entry.name));
      for (const std::string& name : listing.folders)
        if (std::string below = join_path(folder, name);
            !glob.matches(below) && glob.could_match_from(below + '/'))
          open.push_back(std::move(below));
    }
    return matches;
  }

  void rules() {
    for (const std::string& glob : request_.hidden)
      for (const std::string& path : rule(glob)) found.hidden.insert(target_of(path));
    for (const std::string& glob : request_.read_only)
      for (const std::string& path : rule(glob)) found.read_only.insert(real_path(path));
  }

  /// Notes what is in the folder, and returns the folders to go on with.
  std::vector<std::string> visit(const std::string& folder) {
    if (!visited_.insert(folder).second) return {};
    check_size(visited_.size(), folder);
    const Listing& listing = listing_of(folder);
    for (const auto& [name, type] : listing.notable) {
      const std::string path = join_path(folder, name);
      if (name == ".git" && type == DT_DIR && ::access(path.c_str(), R_OK | X_OK) != 0)
        found.hidden.insert(path);
      else if (name == ".git")
        found.checkouts.insert(folder);
      if (type == DT_SOCK) found.sockets.insert(path);
      if (is_guarded_name(name)) found.settings.insert(path);
      note_secret(path);
    }
    std::vector<std::string> below;
    for (const std::string& name : listing.folders)
      if (std::string path = join_path(folder, name);
          name != ".git" && !found.secrets.contains(path))
        below.push_back(std::move(path));
    return below;
  }

  Findings found;

 private:
  static void check_size(std::size_t folders, const std::string& where) {
    if (folders > max_folders)
      throw Error(
          "the sandbox cannot search over {} folders for secrets, as at '{}'\nhint: choose "
          "a narrower root or rule",
          max_folders, where);
  }

  std::string target_of(const std::string& hidden) {
    std::string real = real_path(hidden);
    if (real != hidden) found.link_targets.insert(real);
    return real;
  }

  void note_secret(const std::string& path) {
    if (!unlifted_.holds(path)) return;
    if (is_regular_file(path)) found.secrets.insert(target_of(path));
    // A virtual environment that is called `.env` is no secret.
    if (!is_directory(path) || !secrets_.holds(path + "/x")) return;
    const auto is_inside = [&](const std::string& glob) { return is_within(glob, path); };
    const bool is_partly_lifted = std::ranges::any_of(request_.lifted, is_inside);
    for (const std::string& secret : is_partly_lifted ? unlifted_.below(path) : std::vector{path})
      found.secrets.insert(target_of(secret));
  }

  const Listing& listing_of(const std::string& folder) {
    struct stat status{};
    const double changed = ::stat(folder.c_str(), &status) == 0 ? seconds_of(status.st_ctim) : -1;
    Listing& listing = listings_[folder];
    if (listing.changed == changed) return listing;
    auto entries = entries_of(folder);
    // A command could take the right to list it away, and the next one give it back.
    if (!entries && errno == EACCES && status.st_uid == ::geteuid()) found.hidden.insert(folder);
    listing = {.changed = entries && changed < now_ - time_stamp_seconds ? changed : 0};
    for (DirectoryEntry& entry : std::move(entries).value_or(std::vector<DirectoryEntry>())) {
      const std::string path = join_path(folder, entry.name);
      if (entry.type == DT_DIR) listing.folders.push_back(entry.name);
      if (entry.type == DT_SOCK || entry.name == ".git" || is_guarded_name(entry.name) ||
          secrets_.holds(path) || any_matches(rules_, path))
        listing.notable.push_back(std::move(entry));
    }
    return listing;
  }

  std::map<std::string, Listing>& listings_;
  const SandboxRequest& request_;
  Globs rules_;
  const SecretFiles secrets_{request_.home};
  const SecretFiles unlifted_;
  const double now_ = epoch_seconds();
  std::set<std::string> visited_;
};

Findings Survey::find(const SandboxRequest& request, const std::vector<std::string>& projects) {
  Walk walk(*this, request);
  for (const std::string& top : projects) walk.project(top);
  if (!request.home.empty()) walk.home();
  walk.visit("/etc/ssh");
  walk.rules();
  return std::move(walk.found);
}

Findings Survey::find_in_roots(const SandboxRequest& request) {
  Walk walk(*this, request);
  for (const std::string& top : request.writable) walk.project(top);
  if (const auto checkout = Checkout::around(request.root, request.home))
    walk.found.checkouts.insert(checkout->top);
  return std::move(walk.found);
}

}  // namespace raider
