#include "tree_parts.h"

namespace raider {
namespace {

constexpr std::size_t mean_entries_of_a_part = 256;

}  // namespace

std::string store_in_parts(const Tree& tree, const Objects& objects) {
  std::string ids;
  Tree part;
  const auto end_part = [&] {
    ids.append(objects.put(serialized(std::exchange(part, {})))) += '\n';
  };
  for (const auto& [path, entry] : tree) {
    if (entry.is_ignored || entry.is_opaque) continue;
    part.emplace_hint(part.end(), path,
                      Entry{.mode = entry.mode, .size = entry.size, .id = entry.id});
    if (std::hash<std::string>()(path) % mean_entries_of_a_part == 0) end_part();
  }
  end_part();
  return objects.put(ids);
}

std::vector<std::string> parts_of(const std::string& id, const Objects& objects) {
  return split(objects.get(id), '\n');
}

}  // namespace raider
