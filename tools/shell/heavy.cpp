#include "heavy.h"

#include <algorithm>
#include <array>

#include "common/os/paths.h"
#include "common/shell/script.h"

namespace raider {
namespace {

using Words = std::span<const std::string>;

/// `list` has a space around each word.
bool is_in(std::string_view word, std::string_view list) {
  return !word.empty() && word.find(' ') == std::string_view::npos &&
         list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

struct Rule {
  std::string_view programs;
  /// One of these must be an argument, unless there are none.
  std::string_view arguments;
  /// The argument must be the first that is no option.
  bool is_subcommand = true;
  bool holds_slot = true;
};

constexpr std::array rules{
    Rule{" prove cpanm perlbench ", ""},
    Rule{" make ", " test ", false},
    Rule{" dzil ", " test build release "},
    Rule{" docker podman ", " build run "},
    Rule{" cargo ", " build test "},
    Rule{" npm ", " test "},
    Rule{" claude ", " -p --print --bg ", false, false},
    Rule{" codex ", " exec e review ", true, false},
};

bool is_option(std::string_view word) { return word.starts_with('-') || word.starts_with('+'); }

bool stands_in_front(std::string_view word) {
  return is_option(word) || word.find('=') != std::string_view::npos ||
         word.find_first_of("0123456789") == 0 ||
         is_in(name_of(word),
               " ! { } if then else elif while until do time exec nice ionice nohup timeout env "
               "stdbuf setsid xargs ");
}

/// From the program on; an interpreter stands for its script.
Words from_program(Words words) {
  words = {std::ranges::find_if_not(words, stands_in_front), words.end()};
  if (words.empty() || !is_in(name_of(words[0]), " perl python python3 node sh bash dash "))
    return words;
  const auto script = std::find_if_not(words.begin() + 1, words.end(), is_option);
  const auto is_inline = [](const std::string& option) { return is_in(option, " -c -e -E "); };
  return std::any_of(words.begin(), script, is_inline) ? Words() : Words(script, words.end());
}

}  // namespace

std::optional<Heavy> heavy_program(Words words) {
  words = from_program(words);
  if (words.empty()) return std::nullopt;
  const std::string program(name_of(words[0]));
  for (const Rule& rule : rules) {
    if (!is_in(program, rule.programs)) continue;
    if (rule.arguments.empty()) return Heavy{program};
    for (const std::string& word : words.subspan(1)) {
      if (is_in(word, rule.arguments)) return Heavy{(program + ' ').append(word), rule.holds_slot};
      if (rule.is_subcommand && !is_option(word)) break;
    }
  }
  return std::nullopt;
}

std::optional<Heavy> heavy_command(std::string_view line) {
  for (const SimpleCommand& command : parse_shell(line).commands)
    if (auto heavy = heavy_program(command.values())) return heavy;
  return std::nullopt;
}

}  // namespace raider
