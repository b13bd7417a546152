#include "common/os/expand.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/glob.h"

namespace raider {
namespace {

constexpr std::size_t max_names = 20'000;

}  // namespace

// Not glob(3), which a static program cannot link without a warning, and which has no bound.
std::vector<std::string> expand_glob(const std::string& folder, const std::string& word) {
  std::vector<std::string> found{word.starts_with('/') ? "/" : ""};
  std::size_t names = 0;
  for (const std::string& part : split(word, '/')) {
    const Glob glob(part, Glob::Syntax::wildcards);
    std::vector<std::string> deeper;
    for (const std::string& path : found) {
      const std::string place = join_path(folder, path);
      if (!is_directory(place)) continue;
      if (part.find_first_of("*?") == std::string::npos) {
        if (exists(join_path(place, part))) deeper.push_back(join_path(path, part));
        continue;
      }
      for (const std::string& name : list_directory(place)) {
        // Whether `?` takes a byte or a character depends on the locale.
        const bool is_unclear = contains(part, "?") && count_characters(name) != name.size();
        if (++names > max_names || is_unclear || !is_utf8(name))
          throw Error("cannot expand '{}'", word);
        if ((!name.starts_with('.') || part.starts_with('.')) && glob.matches(name))
          deeper.push_back(join_path(path, name));
      }
    }
    found = std::move(deeper);
  }
  if (word.ends_with('/'))
    std::erase_if(found, [&](const auto& path) { return !is_directory(join_path(folder, path)); });
  return found;
}

}  // namespace raider
