#pragma once

#include <string>
#include <string_view>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {

/// A file that is changed may be this large, both before and after.
inline constexpr std::size_t max_changed_size = 128 * MiB;

struct Edit {
  std::string old_text;
  std::string new_text;
  bool replace_all = false;
};

/// The `old_text` of an edit is nowhere in the text.
class MissedEdit : public Error {
 public:
  using Error::Error;
};

/// Replaces literally, or as `exact_edit_for` says, and returns how many times. Every byte outside
/// the matches stays. LF in the edit stands for either line ending, and new lines end as their
/// neighbours do. An empty `old_text` fills a blank `text`. Throws an Error that says how to mend
/// the edit.
std::size_t apply_edit(std::string& text, const Edit& edit);

/// `content` as the replacement for all of `old_text`: with CRLF if that had nothing else.
std::string with_line_endings_of(std::string_view old_text, std::string_view content);

}  // namespace raider
