#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "cli/commands.h"
#include "common/os/files.h"
#include "common/os/git.h"
#include "common/os/paths.h"
#include "common/os/project_directory.h"
#include "common/raider/program.h"
#include "common/text/glob.h"
#include "common/yaml/yaml.h"
#include "common/yaml/yaml_update.h"
#include "config/entry.h"
#include "config/layout.h"

namespace raider {
namespace {

/// The move of one legacy file. Names are relative to the root.
struct Move {
  std::string from;
  std::string to;
  std::string content;
  mode_t mode = 0;
  bool is_ignored_by_git = false;
  /// How the content changes, a line each.
  std::vector<std::string> changes;

  [[nodiscard]] std::string backup() const { return from + ".bak"; }
};

void drop_keys(Move& move) {
  const YamlDocument document = read_yaml_document(move.content, move.from);
  if (!document.value.is_null() && !document.value.is_object())
    throw ConfigError("{}:{}: the top level must be a mapping", move.from, document.line_of({}));
  std::vector<KeyPath> keys;
  for (const auto& [name, value] : document.value.members()) {
    if (name == "api_key") keys.push_back({name});
    if (value.has("api_key")) keys.push_back({name, "api_key"});
  }
  Json rest = document.value;
  std::optional<std::string> edited = move.content;
  for (const KeyPath& key : keys) {
    rest = with_value_at(rest, key, std::nullopt);
    if (edited) edited = edit_yaml(*edited, move.from, key, std::nullopt);
    move.changes.push_back(fmt::format(
        "'{}' (line {}) is not copied: it belongs in {} or in the engine's *_API_KEY variable",
        join(key, "."), document.line_of(key), home_config_name));
  }
  move.content = edited ? *edited : to_yaml(rest);
  if (!edited)
    move.changes.emplace_back(
        "the file is rewritten from its parsed content, without its comments");
  if (!keys.empty()) move.changes.emplace_back("the backup keeps the key: do not commit it");
}

Move plan(const std::string& root, std::string from, std::string to) {
  Move move{.from = std::move(from), .to = std::move(to)};
  const std::string path = join_path(root, move.from);
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0 || S_ISLNK(status.st_mode))
    throw Error("cannot migrate '{}': it is a symbolic link", move.from);
  move.mode = status.st_mode & 0777;
  try {
    move.content = read_file(path);
  } catch (const Error& error) {
    throw ConfigError("{}", error.what());
  }
  if (move.from.ends_with(".yml")) drop_keys(move);
  return move;
}

void refuse_obstacles(const Settings& settings, const std::vector<Move>& moves) {
  if (settings.root == settings.home)
    throw Error(
        "cannot migrate the home directory, where '.raider/config.yml' holds for every project");
  const std::string folder = join_path(settings.root, ".raider");
  if (exists(folder) && (!is_directory(folder) || real_path(folder) != folder))
    throw Error("cannot migrate: '.raider' is no directory{}",
                is_directory(folder) ? ", but a symbolic link" : "");
  for (const Move& move : moves)
    for (const std::string& name : {move.to, move.backup()})
      if (exists(join_path(settings.root, name)))
        throw Error(
            "cannot migrate '{}': '{}' exists already\nhint: nothing is merged; remove or rename "
            "one of them",
            move.from, name);
}

bool is_ignored(const Git& git, const std::string& name) {
  try {
    return git.attempt({"check-ignore", "-q", "--", name}).ok();
  } catch (const SysError&) {
    return false;  // There is no git.
  }
}

/// What git ignored under its old name may hold secrets, so it must ignore the new names too.
void keep_ignored(const Move& move, const Git& git) {
  const std::string file =
      join_path(git.directory, git.run({"rev-parse", "--git-path", "info/exclude"}));
  const std::string prefix = '/' + Glob::escape(git.run({"rev-parse", "--show-prefix"}));
  for (const std::string& name : {move.to, move.backup()}) {
    if (is_ignored(git, name)) continue;
    make_directories(parent_of(file));
    write_all(Fd::open(file, O_WRONLY | O_CREAT | O_APPEND, 0666).get(),
              fmt::format("\n{}{}\n", prefix, name));
    if (!is_ignored(git, name))
      throw Error(
          "cannot migrate '{}': git ignores it, but would not ignore '{}'\nhint: add that to "
          ".gitignore",
          move.from, name);
  }
}

void carry_out(const Move& move, const std::string& root) {
  const std::string to = join_path(root, move.to);
  write_atomically(to, move.content, move.mode);
  if (::chmod(to.c_str(), move.mode) == 0 &&
      ::rename(join_path(root, move.from).c_str(), join_path(root, move.backup()).c_str()) == 0)
    return;
  const int code = errno;
  ::unlink(to.c_str());
  throw SysError(code, "cannot rename '{}', which stays in use", move.from);
}

}  // namespace

Exit run_config_migrate(const Options& options) {
  if (options.is_machine_output()) throw UsageError("'config migrate' has no machine output");
  Settings settings;
  locate_project(options, settings);
  std::vector<Move> moves;
  for (const auto& [from, to] :
       {std::pair{".raider.yml", ".raider/config.yml"}, {".raider.md", ".raider/instructions.md"}})
    if (exists(join_path(settings.root, from))) moves.push_back(plan(settings.root, from, to));
  if (moves.empty()) {
    print("Nothing to migrate: there is no .raider.yml and no .raider.md.\n");
    return Exit::ok;
  }
  refuse_obstacles(settings, moves);

  const Git git{settings.root};
  for (Move& move : moves) {
    move.is_ignored_by_git = is_ignored(git, move.from);
    std::string text = fmt::format("{} -> {}\n  backup: {}\n  content: {}\n", move.from, move.to,
                                   move.backup(), move.changes.empty() ? "unchanged" : "changed");
    for (const std::string& change : move.changes) text += "  " + change + "\n";
    if (move.is_ignored_by_git)
      text += "  git ignores it, and .git/info/exclude will keep both files ignored\n";
    print(plain_text(text));
  }
  if (options.dry_run) {
    print("Dry run: nothing was written.\n");
    return Exit::ok;
  }
  ProjectDirectory::create(settings.root);
  for (const Move& move : moves)
    if (move.is_ignored_by_git) keep_ignored(move, git);
  for (const Move& move : moves) carry_out(move, settings.root);
  print("Migrated.\n");
  return Exit::ok;
}

}  // namespace raider
