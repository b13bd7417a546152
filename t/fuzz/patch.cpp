// A file's text, a NUL, and then a patch; or the old and the new text of an edit, with a NUL
// between.
#include "common/text/patch.h"

#include "edit.h"
#include "fuzz.h"
#include "hunks.h"
#include "notebook_edit.h"

namespace raider {

void fuzz(std::string_view input) {
  const std::vector<std::string> parts = split(input, '\0');
  if (parts.size() == 2) {
    const auto files = unless_refused([&] { return parse_patch(parts[1]); });
    for (const FilePatch& file : files.value_or(std::vector<FilePatch>())) {
      require(!file.path.empty(), "each file has a path");
      unless_refused([&] { return apply_hunks(parts[0], file.hunks); });
    }
  } else if (parts.size() == 3 && is_utf8(input)) {
    std::string text = parts[0];
    const auto apply = is_notebook(text) ? apply_edit_to_notebook : apply_edit;
    const auto count = unless_refused([&] { return apply(text, {parts[1], parts[2]}); });
    require(count ? is_utf8(text) : text == parts[0],
            "an edit splits no character, or is not made");
  }
}

}  // namespace raider
