#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/tool/call.h"

namespace raider {

/// The lines of a file that the model was shown in full, from `first` to before `end`.
struct SeenLines {
  static constexpr std::size_t to_the_end = INT64_MAX;

  std::size_t first = 1;
  std::size_t end = to_the_end;

  /// For a file that was shown only as something else, such as the cells of a notebook.
  static SeenLines none() { return {1, 1}; }
};

/// Notes for this conversation that the model has seen those lines of the file as it is now.
/// Without the file's `bytes`, only its size and time can tell of a change.
void note_as_read(const std::string& path, const struct stat& status,
                  std::optional<std::string_view> bytes, SeenLines lines = {});

/// Throws if no read can be noted, as on a full disk: to read a file again would then not help.
void require_room_for_notes();

/// How much the model has seen of a file as it is now.
enum class Seen { nothing, older_version, part, all };

/// A file whose content is in the system prompt was seen. So was any file for a tool that runs
/// alone, since that has no conversation.
Seen what_was_seen(const CallContext& context, const std::string& path, const struct stat& status,
                   std::string_view bytes);

}  // namespace raider
