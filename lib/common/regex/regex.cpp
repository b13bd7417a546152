#include "common/regex/regex.h"

#include <re2/re2.h>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

// With Abseil, a StringPiece is not made from a std::string_view.
re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Regex::Regex(std::string_view pattern, const RegexOptions& options) {
  RE2::Options settings(RE2::Quiet);
  settings.set_case_sensitive(!options.ignore_case);
  settings.set_never_nl(options.within_lines);
  settings.set_dot_nl(options.dot_matches_newline);
  settings.set_never_capture(true);
  const std::string_view flags = options.line_anchors ? "(?m)" : "";
  compiled_ = std::make_shared<RE2>(fmt::format("{}{}", flags, pattern), settings);
  if (!compiled_->ok())
    throw Error(
        "bad regular expression '{}': {}\nhint: escape literal brackets with a backslash; "
        "there is no look-around and no back-reference",
        one_line(pattern, 200), one_line(replace_all(compiled_->error(), flags, ""), 200));
}

bool Regex::occurs_in(std::string_view text) const {
  return RE2::PartialMatch(piece(text), *compiled_);
}

bool Regex::matches_whole(std::string_view text) const {
  return RE2::FullMatch(piece(text), *compiled_);
}

std::optional<std::string_view> Regex::find(std::string_view text, std::size_t from) const {
  re2::StringPiece match;
  if (!compiled_->Match(piece(text), from, text.size(), RE2::UNANCHORED, &match, 1))
    return std::nullopt;
  return std::string_view(match.data(), match.size());
}

}  // namespace raider
