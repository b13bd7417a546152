#include "listing.h"

#include <algorithm>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

std::string listing_of(const std::string& path, const CallContext& context) {
  constexpr std::size_t usual_size = 30'000;
  auto entries = entries_of(path);
  if (!entries) throw SysError("cannot list '{}'", path);
  if (entries->empty()) return "(empty directory)";
  std::ranges::sort(*entries, {}, &DirectoryEntry::name);
  const std::size_t max_size = context.result_size(usual_size);
  std::string text;
  for (std::size_t shown = 0; const auto& [name, type] : *entries) {
    if (text.size() + name.size() > max_size)
      return fmt::format("{}\n[The first {} of {} names. Use glob for others.]", text, shown,
                         entries->size());
    const bool is_folder =
        type == DT_DIR || (type == DT_LNK && is_directory(join_path(path, name)));
    text.append(name).append(is_folder ? "/\n" : "\n");
    ++shown;
  }
  text.pop_back();
  return text;
}

}  // namespace raider
