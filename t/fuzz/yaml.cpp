// A configuration file: read, written and edited.
#include "common/yaml/yaml.h"

#include "common/yaml/yaml_update.h"
#include "fuzz.h"

namespace raider {
namespace {

void check_edit(std::string_view text, const Json& before, const KeyPath& path,
                const std::optional<Json>& value) {
  const auto edited = unless_refused([&] { return edit_yaml(text, "file", path, value); });
  if (!edited || !*edited) return;
  const Json after = read_yaml(**edited, "edited");
  require(value_at(after, path) == value.value_or(Json()), "an edit sets its member");
  for (const auto& [key, member] : before.members())
    require(key == path[0] || after[key] == member, "an edit leaves the other members");
}

}  // namespace

void fuzz(std::string_view input) {
  const auto value = unless_refused([&] { return read_yaml(input, "file"); });
  if (!value) return;
  // Aliases can expand to more than a file may hold.
  if (const std::string written = to_yaml(*value); written.size() < 100'000)
    require(read_yaml(written, "written") == *value, "it reads back the same");
  check_edit(input, *value, {"a", "b"}, Json::array({"x: y", 1}));
  check_edit(input, *value, {"a"}, std::nullopt);
}

}  // namespace raider
