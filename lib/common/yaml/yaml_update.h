#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/yaml/yaml.h"

namespace raider {

/// `text` with one member set, or removed for nullopt. All other lines stay as they are, comments
/// included. Empty where that would change more than this member, as it can with an alias.
std::optional<std::string> edit_yaml(std::string_view text, const std::string& name,
                                     const KeyPath& key_path, const std::optional<Json>& value);

/// Edits a file, atomically and under a lock; where it cannot, it throws and the file stays.
/// A missing file is made with `mode`, and its directory too. Symlinks are followed, as dotfiles
/// often are links: check a path that a project controls first.
void update_yaml_file(const std::string& path, const KeyPath& key_path,
                      const std::optional<Json>& value, mode_t mode = 0600);

/// Updates a file as `update_yaml_file` does, with what `change` makes of the present value, which
/// is null if there is none.
void change_yaml_file(const std::string& path, const KeyPath& key_path,
                      const std::function<std::optional<Json>(const Json&)>& change,
                      mode_t mode = 0600);

}  // namespace raider
