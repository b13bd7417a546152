#include "policy/secrets.h"

#include <algorithm>

#include "common/os/files.h"
#include "common/os/git.h"
#include "common/os/paths.h"
#include "common/raider/secret_files.h"
#include "policy/match.h"

namespace raider {
namespace {

using Paths = Disk::Paths;

constexpr int max_commits = 2000;

/// Stands for the file tools where a command or an import reads.
Tool any_reader() { return {.effect = Effect::read, .path_arguments = {"path"}}; }

/// Every repository has this file, so it stops a search only if it has a login.
bool is_plain_git_config(const std::string& path) {
  if (!path.ends_with("/.git/config")) return false;
  const auto has_login = [](const std::string& line) {
    return (contains(line, "http") && contains(line, "@")) || contains(line, "extraheader") ||
           contains(line, "password") || contains(line, "token");
  };
  return std::ranges::none_of(split(lower_case(read_file(path)), '\n'), has_login);
}

/// git shows the whole repository, wherever in it it runs, and a removed file in the diff.
Paths shown_by_git(const Policy& policy, const std::string& folder, Reach reach) {
  const Git git{folder, {{"GIT_NO_LAZY_FETCH", "1"}}};
  Paths files;
  const auto add = [&](const std::string& start, const Captured& listed) {
    for (const std::string& name : split(listed.out, '\0'))
      files.push_back(normal_path(join_path(start, name)));
    return listed.ok();
  };
  if (!add(folder, git.attempt({"ls-files", "-z", "--with-tree=HEAD", ":/"})))
    add(folder, git.attempt({"ls-files", "-z", ":/"}));
  if (reach == Reach::history)
    add(policy.repository,
        git.attempt({"diff-tree", "--stdin", "-r", "-z", "--no-commit-id", "--name-only",
                     "--diff-filter=D"},
                    git.attempt({"rev-list", "--all", "-n", std::to_string(max_commits)}).out));
  return files;
}

Paths secrets_in(const Policy& policy, const std::string& path, Reach reach) {
  const SecretFiles list(policy.home);
  Paths found;
  if (reach == Reach::git_config) {
    if (const std::string file = join_path(policy.repository, ".git/config"); is_regular_file(file))
      found.push_back(file);
  } else if (reach < Reach::tracked) {
    found = list.below(path, reach == Reach::visible);
  } else if (is_directory(path)) {
    found = shown_by_git(policy, path, reach);
    std::erase_if(found, [&](const std::string& file) { return !list.holds(file); });
  }
  std::erase_if(found, is_plain_git_config);
  return found;
}

/// A rule names a secret if its own pattern is on the list: `.env*` is, `src/**` is not.
bool names_secret(const Policy& policy, const Rule& rule) {
  std::string pattern = rule.specifier;
  while (pattern.ends_with("/**") || pattern.ends_with("/*")) pattern = parent_of(pattern);
  return SecretFiles(policy.home)
      .holds(normal_path(pattern.starts_with("~/")   ? policy.home + pattern.substr(1)
                         : pattern.starts_with("//") ? pattern.substr(1)
                                                     : policy.root + '/' + pattern));
}

}  // namespace

Disk::Secrets secrets_on_disk(const Policy& policy, bool is_local) {
  return [&policy, is_local](const std::string& path, Reach reach) {
    if (reach == Reach::named) return SecretFiles(policy.home).holds(path) ? Paths{path} : Paths{};
    return is_local ? secrets_in(policy, path, reach) : Paths{path};
  };
}

Paths lifted_secrets(const Policy& policy, const Tool& tool) {
  const Tool reader = any_reader();
  Paths globs;
  for (const Rule& rule : policy.rules) {
    const bool applies = rule.applies_to(tool.path_arguments.empty() ? reader : tool);
    if (rule.kind == Rule::Kind::allow && rule.specifier_kind == SpecifierKind::path &&
        !rule.specifier.empty() && applies && names_secret(policy, rule))
      std::ranges::move(globs_of(policy, rule), std::back_inserter(globs));
  }
  return globs;
}

std::string first_unlifted(const Policy& policy, const Tool& tool, const Paths& secrets) {
  if (secrets.empty()) return "";
  const PathPattern lifted(lifted_secrets(policy, tool));
  const auto found =
      std::ranges::find_if(secrets, [&](const std::string& path) { return !lifted.covers(path); });
  return found == secrets.end() ? "" : *found;
}

std::string why_guarded(const Settings& settings, const CallPath& path) {
  Policy policy{.root = settings.root, .project = settings.root, .home = settings.home};
  // The tools are not known yet, so a rule for any of them that reads counts.
  const RuleParser families({});
  for (RuleText text : settings.permissions.rules) {
    try {
      try {
        policy.rules.push_back(families.parse(text));
      } catch (const UnknownTool&) {
        const std::size_t open = text.text.find('(');
        if (open == std::string::npos || text.kind == Rule::Kind::allow) continue;
        const std::string written = std::exchange(text.text, "Read" + text.text.substr(open));
        policy.rules.emplace_back(families.parse(text)).text = written;
      }
    } catch (const Error&) {
      continue;  // The gate names a rule that cannot be used.
    }
  }
  const Tool reader = any_reader();
  const PolicyCall call{.tool = reader, .paths = {path}};
  for (const Rule& rule : policy.rules)
    if (rule.kind != Rule::Kind::allow && catches(policy, rule, call) != Match::no)
      return "it meets " + rule.title();
  Paths secrets{path.named, path.real};
  std::erase_if(secrets, [&](const auto& form) { return !SecretFiles(policy.home).holds(form); });
  return first_unlifted(policy, reader, secrets).empty()
             ? ""
             : "it may hold secrets, and no allow rule for Read names it";
}

}  // namespace raider
