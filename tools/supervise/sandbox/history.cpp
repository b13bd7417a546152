#include "sandbox/history.h"

#include <sys/stat.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/survey.h"

namespace raider {
namespace {

constexpr int max_commits = 20'000;
/// git writes the objects first, and may take this long to name them in a ref or the index.
constexpr double naming_seconds = 2;
/// A content such as `{}` is no secret, and any file may come to have it.
constexpr int max_trivial_bytes = 4;

struct Version {
  std::string_view path;
  std::string mode;
  std::string blob;

  [[nodiscard]] bool is_file() const { return mode.starts_with("100"); }
};
using Visit = std::function<void(const Version&)>;

void visit_index(const Git& git, const Visit& visit) {
  for (const std::string& line : split(output_of(git, {"ls-files", "-z", "--stage"}), '\0')) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string> words = split(line.substr(0, tab), ' ');
    visit({std::string_view(line).substr(tab + 1), words.at(0), words.at(1)});
  }
}

/// A change is ":MODE... BLOB... STATUS" and a path, with a mode and a blob for each side.
void visit_changes(const Git& git, const std::vector<std::string>& commits, const Visit& visit) {
  if (commits.empty()) return;
  const std::string changes =
      output_of(git, {"diff-tree", "--stdin", "-r", "-z", "-c", "--root", "--no-commit-id"},
                join(commits, "\n") + '\n');
  const std::vector<std::string> fields = split(changes, '\0');
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
    const std::vector<std::string> words = split(replace_all(fields[i], ":", ""), ' ');
    for (std::size_t side = 0; side < words.size() / 2; ++side)
      visit({fields[i + 1], words[side], words[(words.size() / 2) + side]});
  }
}

/// Lists the commits that only a fetch or an unfinished merge or rebase knows of.
std::string commits_without_ref(const std::vector<Checkout>& checkouts) {
  std::string ids;
  for (const Checkout& checkout : checkouts)
    for (const char* name : {"FETCH_HEAD", "MERGE_HEAD", "MERGE_AUTOSTASH",
                             "rebase-merge/autostash", "rebase-apply/autostash"})
      if (const std::string path = join_path(checkout.own_folder, name); is_regular_file(path))
        for (const std::string& line : split(read_file(path), '\n'))
          if (const std::string id = line.substr(0, line.find_first_not_of("0123456789abcdef"));
              !id.empty())
            ids += id + '\n';
  return ids;
}

std::set<std::string> tips_of(const std::vector<Checkout>& checkouts) {
  const std::string listed =
      output_of(checkouts.at(0).reader(),
                {"rev-list", "--ignore-missing", "--no-walk", "--all", "--reflog", "--stdin"},
                commits_without_ref(checkouts));
  const std::vector<std::string> tips = split(listed, '\n');
  return {tips.begin(), tips.end()};
}

std::vector<std::string> commits_between(const std::set<std::string>& known,
                                         const std::set<std::string>& tips, const Git& git) {
  if (std::ranges::includes(known, tips)) return {};
  std::string range;
  for (const std::string& tip : tips) range += tip + '\n';
  for (const std::string& tip : known) range += fmt::format("^{}\n", tip);
  return split(
      output_of(git, {"rev-list", "--ignore-missing", "-n", std::to_string(max_commits), "--stdin"},
                range),
      '\n');
}

/// Each new object changes one of these folders.
double last_change_in(const std::string& objects) {
  double last = 0;
  for (const std::string& name : list_directory(objects))
    if (struct stat status{}; ::stat(join_path(objects, name).c_str(), &status) == 0)
      last = std::max(last, seconds_of(status.st_ctim));
  return last;
}

}  // namespace

History::History(const std::vector<std::string>& globs) {
  for (const std::string& glob : globs)
    for (const std::string& form : {glob, join_path(glob, "**")}) rules_.emplace_back(form);
}

std::set<std::string> History::update(const std::vector<Checkout>& checkouts,
                                      const std::string& home) {
  const double now = epoch_seconds();
  for (const Checkout& checkout : checkouts)
    if (tops_.insert(checkout.top).second) has_unread_top_ = true;
  if (!has_unread_top_ &&
      last_change_in(checkouts.at(0).git_folder + "/objects") < updated_ - naming_seconds)
    return {};

  const SecretFiles secrets(home);
  std::unordered_map<std::string, bool> verdicts;
  Versions found;
  const auto note = [&](const Version& version) {
    if (updated_ == 0 && has_settings_name(version.path)) settings_.insert(version.blob);
    const auto [verdict, is_new] = verdicts.try_emplace(std::string(version.path));
    if (is_new) verdict->second = may_be_hidden(verdict->first, secrets);
    if (verdict->second && version.is_file()) found[verdict->first].insert(version.blob);
    return verdict->second;
  };
  std::multimap<std::string, std::string> readable;
  for (const Checkout& checkout : checkouts)
    visit_index(checkout.reader(), [&](const Version& version) {
      if (!note(version)) readable.emplace(version.blob, join_path(checkout.top, version.path));
    });
  const Git git = checkouts.at(0).reader();
  std::set<std::string> changed;
  std::set<std::string> tips = tips_of(checkouts);
  visit_changes(git, commits_between(tips_, tips, git), [&](const Version& version) {
    if (note(version)) changed.emplace(version.path);
  });
  keep(found, readable, git);
  // These come last, so that the next call reads again what this one failed to.
  tips_ = std::move(tips);
  has_unread_top_ = false;
  updated_ = now;
  return changed;
}

void History::keep(const Versions& found, const std::multimap<std::string, std::string>& readable,
                   const Git& git) {
  // What a readable file holds too, such as a copy of `.env.example`, is no secret.
  const auto is_in_plain_sight = [&](const std::string& blob) {
    const auto [first, last] = readable.equal_range(blob);
    return std::any_of(first, last, [](const auto& file) { return exists(file.second); });
  };
  std::string asked;
  for (const auto& [path, blobs] : found)
    for (const std::string& blob : blobs)
      if (!versions_[path].contains(blob) && !is_in_plain_sight(blob)) {
        versions_[path].insert(blob);
        asked += blob + '\n';
      }
  if (asked.empty()) return;
  std::set<std::string> trivial;
  for (const std::string& line : split(output_of(git, {"cat-file", "--batch-check"}, asked), '\n'))
    if (const auto size = parse_integer(line.substr(line.rfind(' ') + 1));
        size && *size <= max_trivial_bytes)
      trivial.insert(line.substr(0, line.find(' ')));
  for (auto& [path, blobs] : versions_)
    std::erase_if(blobs, [&](const std::string& blob) { return trivial.contains(blob); });
}

const std::string& History::object_format(const Checkout& checkout) {
  if (object_format_.empty())
    object_format_ = trim(output_of(checkout.reader(), {"rev-parse", "--show-object-format"}));
  return object_format_;
}

bool History::may_be_hidden(const std::string& path, const SecretFiles& secrets) const {
  return std::ranges::any_of(tops_, [&](const std::string& top) {
    const std::string absolute = join_path(top, path);
    return meets_rule(absolute) || (!holds_packages('/' + path) && secrets.holds(absolute));
  });
}

bool History::meets_rule(const std::string& absolute) const {
  return std::ranges::any_of(rules_, [&](const Glob& rule) { return rule.matches(absolute); });
}

History::Hidden History::hidden(const SandboxRequest& request) const {
  const SecretFiles unlifted(request.home, request.lifted);
  Hidden hidden;
  for (const auto& [path, blobs] : versions_) {
    bool is_denied = false;
    bool is_secret = true;
    // A rule opens a secret in one worktree, and they all share its versions.
    for (const std::string& top : tops_) {
      is_denied = is_denied || meets_rule(join_path(top, path));
      is_secret = is_secret && unlifted.holds(join_path(top, path));
    }
    if (!is_denied && !is_secret) continue;
    hidden.paths.insert(path);
    hidden.blobs.insert(blobs.begin(), blobs.end());
  }
  return hidden;
}

}  // namespace raider
