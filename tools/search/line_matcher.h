#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/regex/regex.h"
#include "grep_query.h"

namespace raider {

/// Finds the lines of a text that a query matches. Lines end in LF. For one thread at a time.
class LineMatcher {
 public:
  /// Throws if the pattern is bad.
  explicit LineMatcher(const GrepQuery& query);

  /// The offsets at which matching lines start, at most `limit`.
  [[nodiscard]] std::vector<std::size_t> matching_lines(std::string_view text,
                                                        std::size_t limit) const;
  /// Returns the matching lines and their context as grep prints them.
  [[nodiscard]] std::vector<std::string> excerpt(std::string_view name,
                                                 std::string_view text) const;

  /// Whether a text took so long that it was finished with a limited look ahead.
  [[nodiscard]] bool has_hurried() const { return has_hurried_; }

 private:
  [[nodiscard]] std::optional<std::string_view> find_nearby(std::string_view text,
                                                            std::size_t from) const;
  [[nodiscard]] std::string shown(std::string_view line) const;

  mutable bool has_hurried_ = false;
  const GrepQuery& query_;
  Regex regex_;
  mutable RegexPrefilter prefilter_{regex_};
};

}  // namespace raider
