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

struct Version {
  std::string_view path;
  std::string mode;
  std::string blob;

  [[nodiscard]] bool is_file() const { return mode.starts_with("100"); }
};
using Visit = std::function<void(const Version&)>;

/// Every empty file has this blob, under SHA-1 and under SHA-256.
bool is_empty_blob(std::string_view blob) {
  return blob.starts_with("e69de29bb2d1d643") || blob.starts_with("473a0f4c3be8a936");
}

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

void History::update(const std::vector<Checkout>& checkouts, const std::string& home) {
  const double now = epoch_seconds();
  const std::size_t known_tops = tops_.size();
  for (const Checkout& checkout : checkouts) tops_.insert(checkout.top);
  if (tops_.size() == known_tops &&
      last_change_in(checkouts.at(0).git_folder + "/objects") < updated_ - naming_seconds)
    return;

  const SecretFiles secrets(home);
  std::unordered_map<std::string, bool> verdicts;
  std::map<std::string, std::set<std::string>> found;
  const auto note = [&](const Version& version) {
    if (updated_ == 0 && has_settings_name(version.path)) settings_.insert(version.blob);
    const auto [verdict, is_new] = verdicts.try_emplace(std::string(version.path));
    if (is_new) verdict->second = may_be_hidden(verdict->first, secrets);
    if (verdict->second && version.is_file()) found[verdict->first].insert(version.blob);
    return verdict->second;
  };
  // What a readable file holds too, such as a copy of `.env.example`, is no secret.
  std::set<std::string> in_plain_sight;
  for (const Checkout& checkout : checkouts)
    visit_index(checkout.reader(), [&](const Version& version) {
      if (!note(version)) in_plain_sight.insert(version.blob);
    });
  const Git git = checkouts.at(0).reader();
  visit_changes(git, new_commits(git), note);

  for (auto& [path, blobs] : found) {
    std::erase_if(blobs,
                  [&](auto& id) { return in_plain_sight.contains(id) || is_empty_blob(id); });
    versions_[path].merge(blobs);
  }
  if (has_hidden_files() && object_format_.empty())
    object_format_ = trim(output_of(git, {"rev-parse", "--show-object-format"}));
  updated_ = now;
}

std::vector<std::string> History::new_commits(const Git& git) {
  const std::vector<std::string> tips = split(
      output_of(git, {"rev-list", "--ignore-missing", "--no-walk", "--all", "--reflog"}), '\n');
  if (std::ranges::all_of(tips, [&](const auto& tip) { return tips_.contains(tip); })) return {};
  std::string range = join(tips, "\n") + '\n';
  for (const std::string& tip : tips_) range += fmt::format("^{}\n", tip);
  const std::string commits = output_of(
      git, {"rev-list", "--ignore-missing", "-n", std::to_string(max_commits), "--stdin"}, range);
  tips_ = {tips.begin(), tips.end()};
  return split(commits, '\n');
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

std::set<std::string> History::hidden_blobs(const SandboxRequest& request) const {
  const SecretFiles unlifted(request.home, request.lifted);
  std::set<std::string> hidden;
  for (const auto& [path, blobs] : versions_) {
    bool is_denied = false;
    bool is_secret = true;
    // A rule opens a secret in one worktree, and they all share its versions.
    for (const std::string& top : tops_) {
      is_denied = is_denied || meets_rule(join_path(top, path));
      is_secret = is_secret && unlifted.holds(join_path(top, path));
    }
    if (is_denied || is_secret) hidden.insert(blobs.begin(), blobs.end());
  }
  return hidden;
}

}  // namespace raider
