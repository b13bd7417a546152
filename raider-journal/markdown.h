#pragma once

#include <string>

#include "entry.h"

namespace raider {

/// Gives the entry as blocks of a Markdown transcript, or nothing if a reader would not miss it.
/// The text has no control codes.
std::string markdown_of(const Entry& entry);

}  // namespace raider
