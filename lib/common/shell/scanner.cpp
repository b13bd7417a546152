#include "common/shell/scanner.h"

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr int max_depth = 32;
constexpr std::size_t max_document_head = 80;

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

void add_unknown(ShellWord& word) {
  word.is_computed = true;
  word.value += ShellWord::unknown;
}

/// `bare` is the unquoted part of a word. `{}` and `@{u}` stand for themselves.
bool has_brace_expansion(std::string_view bare) {
  const std::size_t open = bare.find('{');
  const std::size_t close = bare.rfind('}');
  if (close == std::string_view::npos || open > close) return false;
  const std::string_view inside = bare.substr(open, close - open);
  return is_one_of(',', inside) || inside.find("..") != std::string_view::npos;
}

}  // namespace

class ShellScanner::Nesting {
 public:
  explicit Nesting(int& depth) : depth_(depth) {
    if (++depth_ > max_depth) throw Error("too deep a nesting");
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

char ShellScanner::peek() {
  while (text_.substr(at_).starts_with("\\\n")) at_ += 2;
  return at_end() ? '\0' : text_[at_];
}

char ShellScanner::next() {
  if (at_end()) throw Error("an unclosed quote or bracket");
  return text_[at_++];
}

bool ShellScanner::take(std::string_view expected) {
  const std::size_t start = at_;
  for (const char c : expected) {
    if (peek() != c) {
      at_ = start;
      return false;
    }
    ++at_;
  }
  return true;
}

void ShellScanner::skip_space() {
  while (is_one_of(peek(), " \t")) ++at_;
  if (peek() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
}

std::string_view ShellScanner::take_line() {
  const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
  at_ = std::min(at_ + line.size() + 1, text_.size());
  return line;
}

bool ShellScanner::at_process_substitution() {
  const std::size_t start = at_;
  const bool found = take("<(") || take(">(");
  at_ = start;
  return found;
}

bool ShellScanner::at_word() {
  return peek() != '\0' && (!is_one_of(peek(), " \t\n;&|()<>") || at_process_substitution());
}

void ShellScanner::make_opaque(std::string_view why) {
  if (script_.opaque.empty()) script_.opaque = why;
}

ShellWord ShellScanner::word() {
  ShellWord word;
  std::string bare;
  const std::size_t start = at_;
  std::size_t end = at_;
  for (; at_word(); end = at_) {
    if (quoted_or_expanded(word)) continue;
    bare += next();
    word.value += bare.back();
  }
  word.source = text_.substr(start, end - start);
  word.is_glob = bare.find_first_of("*?") != std::string::npos ||
                 bare.find(']', bare.find('[')) != std::string::npos;
  if (has_brace_expansion(bare)) word.is_computed = true;
  return word;
}

bool ShellScanner::quoted_or_expanded(ShellWord& word) {
  if (take("<(") || take(">(")) {
    substitution();
    add_unknown(word);
    return true;
  }
  if (take("\\"))
    word.value += at_end() ? '\\' : next();
  else if (take("'"))
    single_quoted(word);
  else if (take("$'"))
    ansi_quoted(word);
  else if (take("\"") || take("$\""))
    double_quoted(word, '"');
  else
    return expanded(word, false);
  word.is_quoted = true;
  return true;
}

bool ShellScanner::expanded(ShellWord& word, bool in_quotes) {
  if (take("`")) {
    backticks(in_quotes);
    add_unknown(word);
    return true;
  }
  if (!take("$")) return false;
  dollar(word, in_quotes);
  return true;
}

void ShellScanner::single_quoted(ShellWord& word) {
  for (char c = next(); c != '\''; c = next()) word.value += c;
}

void ShellScanner::ansi_quoted(ShellWord& word) {
  constexpr std::string_view escapes = "nt\\'\"";
  constexpr std::string_view meanings = "\n\t\\'\"";
  for (char c = next(); c != '\''; c = next()) {
    if (c != '\\')
      word.value += c;
    else if (const std::size_t known = escapes.find(next()); known != std::string_view::npos)
      word.value += meanings[known];
    else
      add_unknown(word);
  }
}

void ShellScanner::double_quoted(ShellWord& word, char end) {
  while (peek() != end) {
    if (expanded(word, true)) continue;
    const char c = next();
    const bool escapes = c == '\\' && !at_end() && is_one_of(text_[at_], "$`\"\\");
    word.value += escapes ? next() : c;
  }
  if (!at_end()) ++at_;
}

void ShellScanner::dollar(ShellWord& word, bool in_quotes) {
  const Nesting nesting(depth_);
  if (take("((")) {
    arithmetic();
  } else if (take("(")) {
    if (in_quotes && plain_document(word)) return;
    substitution();
  } else if (take("{")) {
    braced_parameter(in_quotes);
  } else if (peek() == '[') {
    throw Error("'$['");
  } else if (is_one_of(peek(), "@*#?-$!")) {
    ++at_;
  } else if (is_name_character(peek())) {
    while (is_name_character(peek())) ++at_;
  } else {
    word.value += '$';
    return;
  }
  add_unknown(word);
}

void ShellScanner::braced_parameter(bool in_quotes) {
  if (is_one_of(peek(), " \t\n|")) throw Error("a command in '${{'");
  while (is_name_character(peek())) ++at_;
  // Subscripts, offsets and `@P` evaluate the text of a variable, which may hold a substitution.
  if (peek() != '}') make_opaque("a '${...}' that does more than name a variable");
  ShellWord ignored;
  while (!take("}")) {
    if (in_quotes && peek() == '\'') throw Error("a single quote in a quoted '${{...}}'");
    if (!(in_quotes && expanded(ignored, true)) && !quoted_or_expanded(ignored)) next();
  }
}

void ShellScanner::substitution() {
  const Nesting nesting(depth_);
  make_opaque("a substitution");
  read_commands(*this, true);
}

bool ShellScanner::plain_document(ShellWord& word) {
  if (!text_.substr(at_).starts_with("cat <<") ||
      text_.substr(at_, max_document_head).find('\n') == std::string_view::npos)
    return false;
  ShellScanner ahead = *this;
  const std::string head = replace_all(ahead.take_line(), "<< ", "<<");
  if (!head.starts_with("cat <<'") && !head.starts_with("cat <<\"")) return false;
  const std::string_view quoted = std::string_view(head).substr(head.find("<<") + 2);
  const std::string_view end = quoted.substr(1, quoted.size() - 2);
  if (quoted.size() < 3 || quoted.back() != quoted.front() ||
      !std::ranges::all_of(end, is_name_character))
    return false;
  std::string body;
  for (std::string_view line = ahead.take_line(); line != end; line = ahead.take_line()) {
    // Some versions of bash end the document at a line that only starts like its end.
    if (ahead.at_end() || line.starts_with(end)) return false;
    body.append(line) += '\n';
  }
  while (is_one_of(ahead.peek(), " \t\n")) ++ahead.at_;
  if (!ahead.take(")")) return false;
  at_ = ahead.at_;
  word.value += body.substr(0, body.find_last_not_of('\n') + 1);
  return true;
}

void ShellScanner::backticks(bool in_quotes) {
  make_opaque("a substitution");
  const std::string_view escaped = in_quotes ? "$`\\\"" : "$`\\";
  std::string inner;
  while (!take("`")) {
    peek();
    const char c = next();
    inner += c == '\\' && !at_end() && is_one_of(text_[at_], escaped) ? next() : c;
  }
  ShellScanner scanner(inner, script_, depth_ + 1);
  read_commands(scanner, false);
}

void ShellScanner::arithmetic() {
  make_opaque("arithmetic");
  ShellWord ignored;
  for (int open = 1; open > 0;) {
    if (is_one_of(peek(), "'\\")) throw Error("a quote in arithmetic");
    if (take("\"")) {
      double_quoted(ignored, '"');
    } else if (!expanded(ignored, true)) {
      const char c = next();
      open += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    }
  }
  if (!take(")")) throw Error("'((' that is no arithmetic");
}

void ShellScanner::here_document(std::string_view body) {
  ShellWord ignored;
  ShellScanner(body, script_, depth_ + 1).double_quoted(ignored, '\0');
}

}  // namespace raider
