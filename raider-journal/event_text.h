#pragma once

#include <optional>
#include <string>

#include "entry.h"

namespace raider {

/// How `show` puts a record to a person: plain text, without a final newline. Empty for the
/// bookkeeping that only the documents have.
std::optional<std::string> event_text(const Entry& entry);

}  // namespace raider
