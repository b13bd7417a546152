#include "common/shell/invocations.h"

#include <algorithm>
#include <set>
#include <span>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Words = std::span<const ShellWord>;

constexpr int max_depth = 8;
/// Bounds the work for a chain of wrappers.
constexpr std::size_t max_starts = 32;
constexpr std::size_t max_nested_bytes = MiB;

bool is_option(const ShellWord& word) { return word.value.starts_with('-'); }

/// How many operands stand between a wrapper and the command that it runs; -1 for no wrapper.
int operands_of_wrapper(std::string_view name) {
  if (is_among(name, {"timeout", "flock", "chroot", "taskset", "chrt", "coproc"})) return 1;
  const bool wraps =
      is_among(name, {"env",     "xargs",   "sudo",    "doas",    "nohup",  "nice",    "ionice",
                      "time",    "command", "builtin", "exec",    "stdbuf", "setsid",  "strace",
                      "ltrace",  "unshare", "nsenter", "busybox", "watch",  "setpriv", "parallel",
                      "prlimit", "!",       "{",       "if",      "while",  "until"});
  return wraps ? 0 : -1;
}

class Finder {
 public:
  void add(const Script& script, int depth) {
    if (!script.is_complete) found_.has_unknown = true;
    for (const SimpleCommand& command : script.commands) add(command.words, depth);
  }

  Invocations take() { return std::move(found_); }

 private:
  void add(Words words, int depth) {
    // Each is the number of words from a possible program to the end; the longest comes first.
    std::set<std::size_t, std::greater<>> starts{words.size()};
    for (const std::size_t size : starts) {
      if (starts.size() > max_starts) {
        found_.has_unknown = true;
        return;
      }
      Words rest = words.last(size);
      while (!rest.empty() && rest.front().is_assignment()) rest = rest.subspan(1);
      if (rest.empty()) continue;
      found_.known.emplace_back(rest.begin(), rest.end());
      if (!has_known_name(rest.front())) found_.has_unknown = true;
      const std::string_view name = name_of(rest.front().value);
      add_scripts(name, rest.subspan(1), depth);
      for (const std::size_t inner : wrapped(name, rest.subspan(1))) starts.insert(inner);
    }
  }

  /// A computed folder is fine, as in "$HOME/bin/tool".
  static bool has_known_name(const ShellWord& word) {
    if (word.is_literal()) return word.value != "{}";
    return !word.is_glob && !contains(word.value, "{") &&
           name_of(word.value).find(ShellWord::unknown) == std::string_view::npos;
  }

  static std::vector<std::size_t> wrapped(std::string_view name, Words arguments) {
    std::vector<std::size_t> starts;
    if (name == "find") {
      for (std::size_t i = 0; i < arguments.size(); ++i)
        if (is_among(arguments[i].value, {"-exec", "-execdir", "-ok", "-okdir"}))
          starts.push_back(arguments.size() - i - 1);
      return starts;
    }
    if (name == "command" && !arguments.empty() && is_among(arguments[0].value, {"-v", "-V"}))
      return starts;
    // Which options take a value is not known, so the word after any of them counts both ways.
    int operands = operands_of_wrapper(name);
    for (std::size_t i = 0; i < arguments.size() && operands >= 0; ++i) {
      const ShellWord& word = arguments[i];
      if (is_option(word) || word.is_assignment()) continue;
      const bool may_be_value = i > 0 && is_option(arguments[i - 1]);
      if (!(may_be_value && word.value == "{}")) starts.push_back(arguments.size() - i);
      if (!may_be_value) --operands;
    }
    return starts;
  }

  void add_scripts(std::string_view name, Words arguments, int depth) {
    if (is_among(name, {"sh", "bash", "dash", "zsh", "ksh", "ash", "source", "."})) {
      add_shell(arguments, depth);
    } else if (name == "eval" || name == "watch") {
      std::string text;
      for (const ShellWord& word : arguments)
        if (!text.empty() || !is_option(word)) text += word.value + ' ';
      add_text(text, depth);
    } else if (is_among(name, {"trap", "alias", "su", "flock", "script", "parallel"})) {
      for (const ShellWord& word : arguments)
        add_text(name == "alias" ? word.value.substr(word.value.find('=') + 1) : word.value, depth);
    } else if (name == "env") {
      const auto splits = [](const ShellWord& word) {
        return is_option(word) && (contains(word.value, "S") || word.value.starts_with("--s"));
      };
      if (std::any_of(arguments.begin(), std::ranges::find_if_not(arguments, is_option), splits))
        found_.has_unknown = true;
    }
  }

  void add_shell(Words arguments, int depth) {
    bool has_text = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string& word = arguments[i].value;
      if (word == "--version" || word == "--help") return;
      if (word.starts_with('-') || word.starts_with('+')) {
        if (word.starts_with("--")) continue;
        if (contains(word, "s")) break;
        has_text = has_text || contains(word, "c");
        if (word.ends_with('o') || word.ends_with('O')) ++i;
        continue;
      }
      if (has_text) return add_text(word, depth);
      // A script file is a program like any other, unless it is a pipe.
      if (has_known_name(arguments[i]) && !word.starts_with("/dev/")) return;
      break;
    }
    found_.has_unknown = true;
  }

  void add_text(const std::string& text, int depth) {
    nested_bytes_ += text.size();
    if (text.find(ShellWord::unknown) != std::string::npos) found_.has_unknown = true;
    if (depth == max_depth || nested_bytes_ > max_nested_bytes)
      found_.has_unknown = true;
    else
      add(parse_shell(text), depth + 1);
  }

  Invocations found_;
  std::size_t nested_bytes_ = 0;
};

}  // namespace

bool is_wrapper(std::string_view name) { return operands_of_wrapper(name) >= 0; }

Invocations invocations_of(const Script& script) {
  Finder finder;
  finder.add(script, 0);
  return finder.take();
}

}  // namespace raider
