#include "sandbox/repositories.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// A gc would fail, and its log would then hold up those outside. A sparse checkout would drop our
/// marks from the files that are there.
constexpr std::string_view config_for_hidden_files =
    "\n[maintenance]\nauto = false\n[sparse]\nexpectFilesOutsideOfPatterns = true\n";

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

Repositories::Marks Repositories::hide_versions(const std::vector<Checkout>& checkouts,
                                                const SandboxRequest& request,
                                                const Findings& found, const std::string& folder,
                                                View& view) {
  std::map<std::string, std::vector<Checkout>> by_repository;
  for (const Checkout& checkout : checkouts) by_repository[checkout.git_folder].push_back(checkout);

  Marks marks;
  std::map<std::string, std::pair<Checkout, std::set<std::string>>> by_store;
  for (const auto& [git_folder, trees] : by_repository) {
    const std::vector<std::string> globs = hidden_globs(request, found, trees);
    History& history = histories_.try_emplace({git_folder, globs}, globs).first->second;
    history.update(trees, request.home);
    if (!history.has_hidden_files()) continue;
    for (const std::string& objects : object_folders(trees.front())) {
      by_store[objects].first = trees.front();
      by_store[objects].second.merge(history.hidden_blobs(request));
    }
    view.append(git_folder + "/config", std::string(config_for_hidden_files));
    for (const Checkout& tree : trees) {
      std::shared_ptr<IndexMarks>& held = marks.emplace_back(marks_[tree.top].lock());
      if (!held)
        marks_[tree.top] = held =
            std::make_shared<IndexMarks>(tree, history.object_format(), folder);
      held->add(view.hidden());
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
  return marks;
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
