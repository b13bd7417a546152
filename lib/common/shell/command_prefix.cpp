#include "common/shell/command_prefix.h"

#include <algorithm>
#include <span>

#include "common/os/paths.h"
#include "common/shell/invocations.h"
#include "common/shell/read_only.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Words = std::span<const std::string>;

/// Their arguments are code or a command, destroy or send files, or act on other machines.
constexpr std::string_view unbounded =
    "sh bash dash zsh ksh ash fish csh tcsh pwsh source . eval trap alias export set su pkexec "
    "script awk gawk mawk sqlite psql mysql vi vim nvim ed ex emacs less more gdb lldb valgrind "
    "tmux screen rm rmdir unlink shred mv cp ln install dd tee truncate chmod chown chgrp tar zip "
    "unzip gzip patch mkfs mount umount kill pkill killall reboot shutdown crontab at systemctl "
    "service curl wget ssh scp sftp rsync nc ncat socat openssl gpg printenv base xxd od strings "
    "docker podman kubectl helm terraform aws gcloud az gh apt apt-get dnf yum pacman brew raider "
    "claude codex fd pushd popd";
constexpr std::string_view interpreters = "python pypy node nodejs ruby perl php lua tsx Rscript";
/// Their first argument says what they do, so a prefix must have it.
constexpr std::string_view with_subcommands =
    "git npm pnpm yarn bun deno cargo go pip pipx uv poetry pdm hatch pipenv conda bundle gem "
    "composer dotnet mix";
constexpr std::string_view risky_subcommands =
    "publish unpublish login token config deploy release eval env shell sh";
constexpr std::string_view safe_git_subcommands = "add commit mv switch merge cherry-pick revert";
/// Their first argument is a file or a test, which differs from call to call.
constexpr std::string_view without_subcommands =
    "pytest unittest jest vitest mocha bats prove rspec phpunit tsc eslint prettier mypy flake "
    "black mkdir touch cc gcc g++ clang clang++";

bool is_in(std::string_view list, std::string_view word) {
  return is_among(word, split(list, ' '));
}

bool is_subcommand(const std::string& word) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789:_-";
  return !word.starts_with('-') && word.find_first_not_of(letters) == std::string::npos;
}

/// Returns how many of the words make the prefix, or 0.
std::size_t length_of_prefix(Words words) {
  if (words.empty() || words[0].starts_with('-')) return 0;
  std::string name(name_of(words[0]));
  if ((is_on_read_only_list(name) && name != "git") || is_wrapper(name) || is_in(unbounded, name))
    return 0;
  name.erase(name.find_last_not_of("0123456789.") + 1);  // as in python3.12
  if (is_in(unbounded, name)) return 0;
  const std::string second = words.size() > 1 ? words[1] : "-";
  const auto behind = [&](std::size_t count) {
    const std::size_t more = length_of_prefix(words.subspan(count));
    return more == 0 ? 0 : count + more;
  };
  if (is_in("npx bunx uvx", name)) return behind(1);
  if (is_in(interpreters, name)) {
    if (name.starts_with("py") && second == "-m") return behind(2);
    return second == "--test" || (!second.starts_with('-') && !second.starts_with("/dev/")) ? 2 : 0;
  }
  if (name == "git") return is_in(safe_git_subcommands, second) ? 2 : 0;
  if (!is_in(with_subcommands, name))
    return is_subcommand(second) && !is_in(without_subcommands, name) ? 2 : 1;
  if (!is_subcommand(second) || is_in(risky_subcommands, second)) return 0;
  const bool runs_another =
      is_in("run run-script exec dlx x tool", second) && !is_in("cargo go dotnet", name);
  return runs_another ? behind(2) : 2;
}

}  // namespace

std::string prefix_to_allow(const SimpleCommand& command) {
  std::vector<std::string> words;
  std::size_t variables = 0;
  for (const ShellWord& word : command.words) {
    if (!word.is_literal() || word.is_quoted) break;
    if (variables == words.size() && word.is_assignment()) ++variables;
    words.push_back(word.value);
  }
  const std::size_t length = length_of_prefix(Words(words).subspan(variables));
  words.resize(length == 0 ? 0 : variables + length);
  return join(words, " ");
}

}  // namespace raider
