#include "common/shell/script.h"

#include <algorithm>
#include <utility>

#include "common/os/error.h"
#include "common/shell/scanner.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_size = 128 * KiB;

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_bare(const ShellWord& word, std::initializer_list<std::string_view> among) {
  return !word.is_quoted && std::ranges::find(among, word.value) != among.end();
}

/// Some builtins take the name of a variable, and run what is in its subscript: `a[$(...)]`.
bool may_evaluate_a_name(const std::vector<ShellWord>& words) {
  const std::string& name = words.front().value;
  if (name == "printf")
    return words.size() > 1 && (!words[1].is_literal() || words[1].value.starts_with("-v"));
  if (name == "let") return true;
  if (!is_among(name, {"test", "[", "read", "unset", "wait", "declare", "typeset", "local",
                       "export", "readonly", "mapfile", "readarray", "getopts"}))
    return false;
  return std::any_of(words.begin() + 1, words.end(), [](const ShellWord& word) {
    return !word.is_literal() || word.value.find_first_of("[`") != std::string::npos ||
           contains(word.value, "$(");
  });
}

/// Finds the simple commands of a list. It does not check the grammar: bash runs nothing of a
/// line that breaks it.
class ListReader {
 public:
  explicit ListReader(ShellScanner& scanner) : in_(scanner) {}

  void read(bool is_nested) {
    for (in_.skip_space(); !in_.at_end(); in_.skip_space()) {
      if (in_.at_word()) {
        word();
      } else if (in_.take(")")) {
        end_command();
        if (std::exchange(in_pattern_, false) || open_parentheses_-- > 0) continue;
        if (!is_nested || !documents_.empty()) throw Error("an unexpected ')'");
        return;
      } else if (redirection()) {
        is_redirected_ = true;
      } else {
        separator();
      }
    }
    end_command();
    if (is_nested || open_parentheses_ > 0) throw Error("an unclosed '('");
  }

 private:
  struct HereDocument {
    ShellWord delimiter;
    bool strips_tabs;
  };

  void word() {
    ShellWord word = in_.word();
    std::vector<ShellWord>& words = command_.words;
    const bool redirects = !word.is_quoted && (in_.peek() == '<' || in_.peek() == '>');
    if (redirects && is_number(word.value)) return;
    if (redirects && word.value.starts_with('{') && word.value.ends_with('}'))
      return in_.make_opaque("a redirection that sets a variable");
    if (follows_a_prefix() && is_bare(word, {"for", "select"})) words.clear();
    // Whether these are reserved there depends on more, and each changes how the rest is read.
    if (follows_a_prefix() && is_bare(word, {"case", "[[", "function"}))
      throw Error("'{}' behind 'time', 'coproc' or a redirection", word.value);
    if (words.empty() && is_bare(word, {"esac"})) in_pattern_ = false;
    if (in_pattern_ || ends_a_header(word) || (words.empty() && is_reserved(word))) return;
    if (word.is_assignment() && word.source.ends_with('=') && in_.take("(")) skip_array();
    words.push_back(std::move(word));
  }

  [[nodiscard]] bool follows_a_prefix() const {
    const std::vector<ShellWord>& words = command_.words;
    if (words.empty()) return is_redirected_;
    return (is_bare(words[0], {"coproc"}) && words.size() <= 2) ||
           (is_bare(words[0], {"time", "coproc"}) &&
            is_bare(words.back(), {"time", "-p", "--", "!", "{", "if", "while", "until"}));
  }

  /// Of `case WORD in`, `for NAME do` and `function NAME`, after which no separator is needed.
  bool ends_a_header(const ShellWord& word) {
    const std::vector<ShellWord>& words = command_.words;
    if (words.size() == 2 && is_bare(words[0], {"case"}))
      in_pattern_ = true;
    else if (words.empty() || !(is_bare(words[0], {"function"}) ||
                                (words.size() <= 2 && is_bare(words[0], {"for", "select"}) &&
                                 is_bare(word, {"do"}))))
      return false;
    command_ = {};
    return true;
  }

  bool is_reserved(const ShellWord& word) {
    if (is_bare(word, {"for", "select", "case", "function", "coproc"})) {
      in_.make_opaque("'" + word.value + "'");
      return false;
    }
    if (!is_bare(word, {"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac",
                        "!", "{", "}", "[["}))
      return false;
    in_.make_opaque("'" + word.value + "'");
    if (word.value == "[[") skip_condition();
    return true;
  }

  void skip_condition() {
    for (in_.skip_space(); !in_.at_word() || !is_bare(in_.word(), {"]]"}); in_.skip_space()) {
      if (in_.at_end() || in_.peek() == ';') throw Error("an unclosed '[['");
      if (!in_.at_word()) in_.take(std::string(1, in_.peek()));
    }
  }

  void skip_array() {
    in_.make_opaque("an array");
    for (in_.skip_space(); !in_.take(")"); in_.skip_space()) {
      if (in_.at_word())
        in_.word();
      else if (!in_.take("\n"))
        throw Error("an unclosed array");
    }
  }

  ShellWord target() {
    in_.skip_space();
    if (!in_.at_word()) throw Error("a redirection without a target");
    return in_.word();
  }

  bool redirection() {
    if (in_.take("<<<")) {
      in_.make_opaque("a here-string");
      target();
    } else if (in_.take("<<")) {
      const bool strips_tabs = in_.take("-");
      documents_.push_back({target(), strips_tabs});
      // Nothing in a quoted one is expanded, and cat only passes it on.
      if (!documents_.back().delimiter.is_quoted || command_.words.empty() ||
          !is_bare(command_.words[0], {"cat"}))
        in_.make_opaque("a here-document");
    } else if (in_.take(">&") || in_.take("<&")) {
      // A `-` ends the word: in `>&-rm`, `rm` is the next one.
      in_.skip_space();
      if (in_.take("-")) return true;
      const ShellWord to = target();
      if (!is_number(to.value) && to.value != "/dev/null") in_.make_opaque("output to a file");
    } else if (in_.take("&>>") || in_.take("&>") || in_.take(">>") || in_.take(">|") ||
               in_.take("<>") || in_.take(">")) {
      if (target().value != "/dev/null") in_.make_opaque("output to a file");
    } else if (in_.take("<")) {
      input(target());
    } else {
      return false;
    }
    return true;
  }

  void input(const ShellWord& from) {
    if (from.value == "/dev/null") return;
    // For bash, /dev/tcp/HOST/PORT is a connection.
    if (!from.is_literal() || from.value.starts_with("/dev/") || from.value.starts_with('~'))
      in_.make_opaque("input from something that may be no file");
    command_.inputs.push_back(from.source);
  }

  void separator() {
    if (in_.take("((")) return in_.arithmetic();
    if (in_.take("(")) {
      if (!command_.words.empty()) in_.make_opaque("a function");
      if (!in_pattern_) ++open_parentheses_;
    } else if (in_.take(";;") || in_.take(";&")) {
      in_.make_opaque("'case'");
      in_pattern_ = true;
    } else if (in_.take("\n")) {
      for (const HereDocument& document : std::exchange(documents_, {})) read_body(document);
      if (command_.words.size() == 2 && is_bare(command_.words[0], {"case"})) return;
    } else if (!in_.take(";") && !in_.take("&&") && !in_.take("&") && !in_.take("|&") &&
               !in_.take("|")) {
      throw Error("an unknown operator");
    }
    end_command();
  }

  void read_body(const HereDocument& document) {
    const auto& [delimiter, strips_tabs] = document;
    if (delimiter.is_computed) throw Error("an expansion in a here-document's delimiter");
    std::string body;
    while (!in_.at_end()) {
      std::string line(in_.take_line());
      while (!delimiter.is_quoted && (line.size() - line.find_last_not_of('\\')) % 2 == 0) {
        line.pop_back();
        line += in_.take_line();
      }
      if (strips_tabs) line.erase(0, line.find_first_not_of('\t'));
      if (line == delimiter.value) break;
      // Inside a substitution, some versions of bash end the document there.
      if (line.starts_with(delimiter.value) && contains(line, ")"))
        throw Error("a here-document with an unclear end");
      body += line + '\n';
    }
    if (!delimiter.is_quoted) in_.here_document(body);
  }

  void end_command() {
    is_redirected_ = false;
    const std::vector<ShellWord>& words = command_.words;
    if (!words.empty() && may_evaluate_a_name(words))
      in_.make_opaque("a builtin that may evaluate its arguments");
    if (!words.empty() || !command_.inputs.empty()) in_.add(std::exchange(command_, {}));
  }

  ShellScanner& in_;
  SimpleCommand command_;
  std::vector<HereDocument> documents_;
  int open_parentheses_ = 0;
  bool is_redirected_ = false;
  /// Among the patterns of a `case`, which are no commands.
  bool in_pattern_ = false;
};

}  // namespace

bool ShellWord::is_assignment() const {
  const std::size_t end =
      value.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
  if (end == 0 || end == std::string::npos) return false;
  const std::string_view rest = std::string_view(value).substr(end);
  return rest.starts_with('=') || rest.starts_with("+=") ||
         (rest.starts_with('[') && contains(rest, "="));
}

void read_commands(ShellScanner& scanner, bool is_nested) { ListReader(scanner).read(is_nested); }

std::vector<std::string> SimpleCommand::values() const {
  std::vector<std::string> values(words.size());
  std::ranges::transform(words, values.begin(), &ShellWord::value);
  return values;
}

Script parse_shell(std::string_view text) {
  Script script;
  try {
    if (text.size() > max_size) throw Error("more than {}", size_text(max_size));
    if (text.find('\0') != std::string_view::npos) throw Error("a NUL byte");
    ShellScanner scanner(text, script, 0);
    read_commands(scanner, false);
  } catch (const Error& error) {
    script.opaque = error.what();
    script.is_complete = false;
  }
  return script;
}

}  // namespace raider
