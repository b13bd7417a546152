#include "sandbox/repositories.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// A gc would fail, and its log would then hold up those outside. A fetch can write no pack. A
/// sparse checkout would drop our marks from the files that are there.
constexpr std::string_view config_for_hidden_files =
    "\n[maintenance]\nauto = false\n[transfer]\nunpackLimit = 1000000\n"
    "[sparse]\nexpectFilesOutsideOfPatterns = true\n";

/// Returns the globs of the rules, and one for each file that is hidden as a symlink's target.
std::vector<std::string> hidden_globs(const SandboxRequest& request, const Findings& found,
                                      const std::vector<Checkout>& checkouts) {
  std::vector<std::string> globs = request.hidden;
  for (const std::string& path : found.link_targets)
    if (std::ranges::any_of(checkouts, [&](const auto& each) { return is_within(path, each.top); }))
      globs.push_back(Glob::escape(path));
  return globs;
}

}  // namespace

std::string Repositories::InUse::release(const std::string& home) const {
  std::string notes;
  std::set<std::string> changed;
  for (const std::shared_ptr<IndexMarks>& each : marks) {
    try {
      if (each->was_written()) {
        changed.merge(each->changed());
        for (const std::string& path : history->update(checkouts, home))
          if (each->is_hidden(path)) changed.insert(path);
      }
    } catch (const Error& error) {
      notes += fmt::format("\n{}", error.what());
    }
    notes += each->clear();
  }
  if (changed.empty()) return notes;
  return fmt::format(
      "{}\nThis changed what git tracks of hidden files: {}. git could neither read nor write "
      "them, so they may be missing or wrong, on the disk or in a new commit. Unless that was "
      "meant, redo it outside the sandbox.",
      notes, one_line(join({changed.begin(), changed.end()}, ", "), 300));
}

std::vector<Repositories::InUse> Repositories::hide_versions(const std::vector<Checkout>& checkouts,
                                                             const SandboxRequest& request,
                                                             const Findings& found,
                                                             const std::string& folder,
                                                             View& view) {
  std::map<std::string, std::vector<Checkout>> by_repository;
  for (const Checkout& checkout : checkouts) by_repository[checkout.git_folder].push_back(checkout);

  std::vector<InUse> in_use;
  std::map<std::string, std::pair<Checkout, std::set<std::string>>> by_store;
  for (const auto& [git_folder, trees] : by_repository) {
    const std::vector<std::string> globs = hidden_globs(request, found, trees);
    History& history = histories_.try_emplace({git_folder, globs}, globs).first->second;
    history.update(trees, request.home);
    const History::Hidden hidden = history.hidden(request);
    if (hidden.paths.empty() && std::ranges::none_of(trees, IndexMarks::are_left_in)) continue;
    for (const std::string& objects : object_folders(trees.front())) {
      by_store[objects].first = trees.front();
      by_store[objects].second.insert(hidden.blobs.begin(), hidden.blobs.end());
    }
    view.append(git_folder + "/config", std::string(config_for_hidden_files));
    in_use.push_back({&history, trees});
    for (const Checkout& tree : trees) {
      std::set<std::string> paths = hidden.paths;
      // The history misses a name that has brought no new object.
      for (const std::string& path : view.hidden())
        if (is_within(path, tree.top)) paths.insert(relative_to(path, tree.top));
      if (tree.is_confirmed || view.lets_write(tree.own_folder))
        in_use.back().marks.push_back(
            std::make_shared<IndexMarks>(tree, paths, history.object_format(tree), folder));
    }
  }
  for (const auto& [objects, wanted] : by_store) try {
      if (!wanted.second.empty()) hider_.hide(objects, wanted.second, wanted.first, folder, view);
    } catch (const Error& error) {
      throw Error(
          "the sandbox cannot hide the secret files that git keeps: {}\nhint: open those that "
          "were committed with a rule such as Read(*.pem)",
          error.what());
    }
  // A copy that was made for one call holds what another must not read.
  view.hide(folder);
  return in_use;
}

bool Repositories::had_settings(const std::string& path) const {
  if (entry_type(path) == DT_DIR)
    return std::ranges::all_of(list_directory(path), [&](const std::string& name) {
      return had_settings(join_path(path, name));
    });
  const std::string content = entry_type(path) == DT_LNK ? link_target(path) : read_file(path);
  const std::string blob = Git{parent_of(path)}.run({"hash-object", "--stdin"}, content);
  return std::ranges::any_of(histories_, [&](auto& each) { return each.second.had_setting(blob); });
}

}  // namespace raider
