#include "common/text/glob.h"

#include <utf8.h>

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view special = "*?[]{},\\";
constexpr std::size_t max_infix_size = 16;

/// A byte that is not UTF-8 is a character of its own, beyond Unicode.
char32_t take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const std::string_view one = first < 0x80 ? text.substr(0, 1) : first_characters(text, 1);
  const bool is_valid = first < 0x80 || is_utf8(one);
  text.remove_prefix(is_valid ? one.size() : 1);
  return is_valid ? utf8::unchecked::peek_next(one.begin()) : 0x110000 + first;
}

bool skip(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

}  // namespace

class Glob::Compiler {
 public:
  Compiler(std::string_view pattern, Syntax syntax) : rest_(pattern), syntax_(syntax) {}

  std::vector<Step> compile() {
    while (!rest_.empty()) {
      const bool starts_name = std::exchange(starts_name_, rest_.front() == '/');
      if (rest_.front() == '*')
        stars(starts_name);
      else if (skip(rest_, "?"))
        steps_.push_back({.kind = Kind::one, .negated = true});
      else if (syntax_ == Syntax::full && brace())
        starts_name_ = true;
      else if (syntax_ == Syntax::wildcards || !bracket())
        steps_.push_back(literal(character(rest_)));
    }
    for (const Group& unclosed : groups_) {
      steps_[unclosed.forks.front()] = literal('{');
      for (std::size_t i = 1; i < unclosed.forks.size(); ++i) {
        const std::size_t fork = unclosed.forks[i];
        steps_[fork - 1] = literal(',');
        steps_[fork].target = fork + 1;
      }
    }
    return std::move(steps_);
  }

 private:
  using Kind = Step::Kind;

  /// An open brace. Each alternative starts with a fork, and ends with a jump before the next.
  struct Group {
    std::vector<std::size_t> forks;
  };

  static Step literal(char32_t character) {
    return {.kind = Kind::one, .ranges = {{character, character}}};
  }

  char32_t character(std::string_view& text) const {
    if (syntax_ != Syntax::wildcards && text.size() > 1) skip(text, "\\");
    return take_character(text);
  }

  void stars(bool starts_name) {
    const std::size_t count = std::min(rest_.find_first_not_of('*'), rest_.size());
    rest_.remove_prefix(count);
    if (count > 1 && starts_name && skip(rest_, "/")) {
      steps_.push_back({.kind = Kind::fork, .target = steps_.size() + 3});
      steps_.push_back({.kind = Kind::path_star});
      steps_.push_back(literal('/'));
      starts_name_ = true;
      return;
    }
    const bool may_cross = syntax_ != Syntax::gitignore || (starts_name && rest_.empty());
    steps_.push_back({.kind = count > 1 && may_cross ? Kind::path_star : Kind::name_star});
  }

  bool bracket() {
    std::string_view text = rest_;
    if (has_unclosed_bracket_ || !skip(text, "[")) return false;
    Step step{.kind = Kind::one, .negated = skip(text, "!") || skip(text, "^")};
    while (step.ranges.empty() || !skip(text, "]")) {
      has_unclosed_bracket_ = text.empty();
      if (has_unclosed_bracket_) return false;
      const char32_t low = character(text);
      const bool is_range = text.size() > 1 && !text.starts_with("-]") && skip(text, "-");
      step.ranges.emplace_back(low, is_range ? character(text) : low);
    }
    steps_.push_back(std::move(step));
    rest_ = text;
    return true;
  }

  bool brace() {
    if (skip(rest_, "{")) {
      groups_.emplace_back();
    } else if (!groups_.empty() && skip(rest_, ",")) {
      steps_.push_back({.kind = Kind::jump});
      steps_[groups_.back().forks.back()].target = steps_.size();
    } else if (!groups_.empty() && skip(rest_, "}")) {
      const std::vector<std::size_t>& forks = groups_.back().forks;
      for (std::size_t i = 1; i < forks.size(); ++i) steps_[forks[i] - 1].target = steps_.size();
      groups_.pop_back();
      return true;
    } else {
      return false;
    }
    groups_.back().forks.push_back(steps_.size());
    steps_.push_back({.kind = Kind::fork, .target = steps_.size() + 1});
    return true;
  }

  std::string_view rest_;
  Syntax syntax_;
  bool starts_name_ = true;
  /// Then no later one is closed either, and to search again would take quadratic time.
  bool has_unclosed_bracket_ = false;
  std::vector<Step> steps_;
  std::vector<Group> groups_;
};

Glob::Glob(std::string_view pattern, Syntax syntax)
    : steps_(Compiler(pattern, syntax).compile()),
      prefix_(pattern.substr(0, pattern.find_first_of(special))),
      suffix_(pattern.substr(pattern.find_last_of(special) + 1)),
      infix_(longest_literal()) {
  if (suffix_.starts_with('/')) suffix_.erase(0, 1);  // it may belong to a `**/`
}

std::string Glob::longest_literal() const {
  std::string longest;
  std::string run;
  std::size_t avoidable_until = 0;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    avoidable_until = std::max(avoidable_until, step.target);
    if (i < avoidable_until || step.negated || step.ranges.size() != 1 ||
        step.ranges[0].first != step.ranges[0].second || step.ranges[0].first >= 0x80) {
      run.clear();
      continue;
    }
    run += static_cast<char>(step.ranges[0].first);
    if (run.size() > longest.size() && run.size() <= max_infix_size) longest = run;
  }
  return longest;
}

std::string Glob::escape(std::string_view text) {
  std::string pattern;
  for (const char byte : text) {
    if (special.find(byte) != std::string_view::npos) pattern += '\\';
    pattern += byte;
  }
  return pattern;
}

bool Glob::Step::takes(char32_t character) const {
  const bool is_listed = std::ranges::any_of(ranges, [&](const auto& range) {
    return range.first <= character && character <= range.second;
  });
  if (character == '/') return is_listed && !negated && ranges[0].first == ranges[0].second;
  return is_listed != negated;
}

std::string Glob::states_after(std::string_view text) const {
  using enum Step::Kind;
  std::string states(steps_.size() + 1, 0);
  std::string next = states;
  states[0] = 1;
  while (true) {
    // All moves go forward, so one pass finds every state that is reached for free.
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const Step& step = steps_[i];
      if (states[i] == 0 || step.kind == one) continue;
      if (step.kind != jump) states[i + 1] = 1;
      if (step.kind == jump || step.kind == fork) states[step.target] = 1;
    }
    if (text.empty()) return states;
    const char32_t character = take_character(text);
    std::ranges::fill(next, 0);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const Step& step = steps_[i];
      if (states[i] == 0) continue;
      if (step.kind == one && step.takes(character)) next[i + 1] = 1;
      if (step.kind == path_star || (step.kind == name_star && character != '/')) next[i] = 1;
    }
    states.swap(next);
  }
}

bool Glob::matches(std::string_view path) const {
  return path.starts_with(prefix_) && path.ends_with(suffix_) && contains(path, infix_) &&
         states_after(path).back() != 0;
}

bool Glob::could_match_from(std::string_view prefix) const {
  return states_after(prefix).find('\1') != std::string::npos;
}

}  // namespace raider
