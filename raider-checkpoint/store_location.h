#pragma once

#include <string>

namespace raider {

/// Returns the folder below `~/.raider/undo/` that is, or would be, the store of a root. A root
/// that was renamed keeps its store. Throws an Error without a HOME.
std::string store_folder_of(const std::string& root);

/// Makes that folder. On the way it removes the stores of projects that have long been gone.
void make_store_folder(const std::string& folder, const std::string& root);

/// Whether the root has `.raider/checkpoints/`, where releases up to 0.2.0 kept the store.
bool has_old_store(const std::string& root);

/// Moves the content of that into `folder`, and removes it. It waits for another time if an old
/// raider is using it. Throws an Error if it cannot be read or is not the user's own.
void migrate_old_store(const std::string& root, const std::string& folder);

}  // namespace raider
