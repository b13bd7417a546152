#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class FilteredRE2;
class RE2;
}  // namespace re2

namespace raider {

struct RegexOptions {
  bool ignore_case = false;
  /// `^` and `$` also match at the ends of each line.
  bool line_anchors = false;
  /// No match holds a newline.
  bool within_lines = false;
  bool dot_matches_newline = false;
};

/// A regular expression in RE2's syntax. Matching takes linear time, whatever the pattern.
class Regex {
 public:
  /// Throws an Error that says what is wrong with the pattern.
  explicit Regex(std::string_view pattern, const RegexOptions& options = {});

  /// Whether it matches anywhere in `text`.
  [[nodiscard]] bool occurs_in(std::string_view text) const;
  [[nodiscard]] bool matches_whole(std::string_view text) const;
  /// The first match that starts at or after `from`, as a part of `text`.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view text,
                                                     std::size_t from = 0) const;

 private:
  friend class RegexPrefilter;

  std::shared_ptr<const re2::RE2> compiled_;
};

/// Rules out most texts several times faster than a Regex would, by the words that any match
/// must hold. For one thread at a time.
class RegexPrefilter {
 public:
  explicit RegexPrefilter(const Regex& regex);

  /// False only if there is no match in `text`.
  [[nodiscard]] bool may_match(std::string_view text);

 private:
  std::shared_ptr<re2::FilteredRE2> filter_;
  /// The words are in lower case.
  std::vector<std::string> words_;
  std::string lowered_;
};

}  // namespace raider
