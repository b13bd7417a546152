// A pattern on the first line, then a path.
#include "common/text/glob.h"

#include "common/text/text.h"
#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  const auto [pattern, path] = cut_first_line(input);
  for (const auto syntax : {Glob::Syntax::full, Glob::Syntax::gitignore, Glob::Syntax::wildcards}) {
    const Glob glob(pattern, syntax);
    if (glob.matches(path))
      require(glob.could_match_from(path.substr(0, path.rfind('/') + 1)),
              "a walk does not prune the folder of a match");
  }
  const Glob literal(Glob::escape(path));
  require(literal.matches(path), "an escaped path matches itself");
  if (is_utf8(input))
    require(literal.matches(pattern) == (pattern == path), "an escaped path matches nothing else");
}

}  // namespace raider
