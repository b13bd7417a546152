#include "common/shell/command_pattern.h"

#include <algorithm>
#include <cctype>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

bool fits(std::string_view text, const std::vector<std::string>& pieces) {
  if (pieces.size() == 1) return text == pieces.front();
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
    const std::size_t at = text.find(pieces[i]);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + pieces[i].size());
  }
  return text.ends_with(pieces.back());
}

std::string joined(const std::vector<ShellWord>& words, std::string ShellWord::* form) {
  std::string text;
  for (const ShellWord& word : words) text += word.*form + ' ';
  if (!words.empty()) text.pop_back();
  return text;
}

bool is_bundle(std::string_view word) {
  return word.size() > 1 && word[0] == '-' &&
         std::ranges::all_of(word.substr(1), [](char c) { return std::isalpha(c & 0x7f) != 0; });
}

/// Whether the command has that option or, in any order and grouping, each of its letters.
bool has_option(const std::vector<ShellWord>& words, const std::string& option) {
  if (std::ranges::find(words, option, &ShellWord::value) != words.end()) return true;
  // The options of find are words behind one dash.
  if (!is_bundle(option) || name_of(words.front().value) == "find") return false;
  std::string letters = "-";
  for (const ShellWord& word : words)
    if (is_bundle(word.value)) letters += word.value;
  return option.find_first_not_of(letters) == std::string::npos;
}

}  // namespace

CommandPattern::CommandPattern(std::string_view specifier) : is_prefix_(specifier.ends_with(":*")) {
  if (is_prefix_) specifier = trim(specifier.substr(0, specifier.size() - 2));
  for (std::size_t i = 0; i < specifier.size(); ++i) {
    if (specifier[i] == '*')
      pieces_.emplace_back();
    else
      pieces_.back() += specifier.substr(i).starts_with("\\*") ? specifier[++i] : specifier[i];
  }
  const bool ends_in_star = pieces_.size() == 2 && pieces_[1].empty() && pieces_[0].ends_with(' ');
  if (ends_in_star || (is_prefix_ && pieces_.size() == 1)) leading_words_ = split(pieces_[0], ' ');
}

std::string CommandPattern::escape(std::string_view text) { return replace_all(text, "*", "\\*"); }

bool CommandPattern::may_start_with(std::string_view word) const {
  return word.starts_with(pieces_.front()) || pieces_.front().starts_with(word);
}

bool CommandPattern::matches(std::string_view text) const {
  if (fits(text, pieces_)) return true;
  if (!is_prefix_) return false;
  std::vector<std::string> longer = pieces_;
  longer.back() += ' ';
  longer.emplace_back();
  return fits(text, longer);
}

bool CommandPattern::covers(const SimpleCommand& command) const {
  if (!command.words.empty() && !may_start_with(command.words.front().source)) return false;
  // No star stands for a variable in front of the program, or for a computed program.
  std::size_t fixed = 0;
  for (const ShellWord& word : command.words) {
    if (word.is_literal() && !word.is_assignment()) break;
    fixed += word.source.size() + (fixed == 0 ? 0 : 1);
    if (!word.is_assignment()) break;
  }
  std::string text = joined(command.words, &ShellWord::source);
  for (const std::string& input : command.inputs) text += " < " + input;
  return fixed <= pieces_.front().size() && matches(text);
}

Match CommandPattern::catches(const Invocations& invocations) const {
  Match match = invocations.has_unknown ? Match::perhaps : Match::no;
  for (const std::vector<ShellWord>& words : invocations.known)
    match = std::max(match, catches(words));
  return match;
}

Match CommandPattern::catches(const std::vector<ShellWord>& words) const {
  const std::string& program = words.front().value;
  const bool is_named = !leading_words_.empty() && name_of(program) == name_of(leading_words_[0]);
  if (!is_named && !may_start_with(words.front().source) && !may_start_with(program) &&
      !may_start_with(name_of(program)))
    return Match::no;
  const std::string text = joined(words, &ShellWord::value);
  if (matches(joined(words, &ShellWord::source)) || matches(text) ||
      matches(std::string_view(text).substr(program.size() - name_of(program).size())))
    return Match::yes;
  if (catches_regrouped(words)) return Match::yes;
  return is_named ? catches_arguments(words) : Match::no;
}

/// The command has all short options of the pattern, and without them the two match.
bool CommandPattern::catches_regrouped(const std::vector<ShellWord>& words) const {
  CommandPattern rest = *this;
  bool has_bundle = false;
  for (std::string& piece : rest.pieces_) {
    const bool ends_pattern = &piece == &rest.pieces_.back();
    for (std::size_t at = piece.find(" -"); at != std::string::npos; at = piece.find(" -", at)) {
      const std::size_t end = std::min(piece.find(' ', at + 1), piece.size());
      const std::string option = piece.substr(at + 1, end - at - 1);
      if (!is_bundle(option) || (end == piece.size() && !ends_pattern)) {
        at = end;
        continue;
      }
      if (!has_option(words, option)) return false;
      has_bundle = true;
      piece.erase(at, end - at);
    }
  }
  std::string text(name_of(words.front().value));
  for (std::size_t i = 1; i < words.size() && has_bundle; ++i)
    if (!is_bundle(words[i].value)) text += ' ' + words[i].value;
  return has_bundle && rest.matches(text);
}

/// The pattern's options may stand anywhere; its other words must be the first operands.
Match CommandPattern::catches_arguments(const std::vector<ShellWord>& words) const {
  if (!is_prefix_ && words.size() <= leading_words_.size() &&
      std::ranges::all_of(words, &ShellWord::is_literal))
    return Match::no;
  Match match = Match::yes;
  std::size_t at = 1;
  const auto is_skipped = [&](std::size_t i) {
    return words[i].value.starts_with('-') || (i > 1 && words[i - 1].value.starts_with('-'));
  };
  for (std::size_t i = 1; i < leading_words_.size(); ++i) {
    const std::string& wanted = leading_words_[i];
    if (wanted.starts_with('-')) {
      if (!has_option(words, wanted)) return Match::no;
      continue;
    }
    while (at < words.size() && words[at].value != wanted && is_skipped(at) &&
           (words[at].is_literal() || words[at].is_quoted))
      ++at;
    if (at == words.size() || (words[at].is_literal() && words[at].value != wanted))
      return Match::no;
    if (words[at].value == wanted)
      ++at;
    else
      match = Match::perhaps;
  }
  return match;
}

}  // namespace raider
