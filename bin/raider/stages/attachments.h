#pragma once

#include <string>
#include <vector>

#include "stages/engine.h"

namespace raider {

/// The files of -f, which go with the first prompt.
struct Attachments {
  /// This follows the prompt's own text.
  std::string text;
  std::vector<Json> images;

  /// Throws UsageError for a file that cannot be read, or that the model cannot take.
  static Attachments read(const std::vector<std::string>& paths, Engine& engine);

  /// Returns a prompt's `own` images, followed by the attached ones.
  [[nodiscard]] Json images_after(Json own) const;
};

}  // namespace raider
