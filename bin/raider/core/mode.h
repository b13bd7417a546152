#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// What runs unasked where no rule says otherwise, from the strictest to the laxest.
enum class Mode { plan, standard, accept_edits, automatic, bypass };

/// Where commands may write. In a sandbox they have no network.
enum class Sandbox { off, roots, read_only };

std::string_view name_of(Mode mode);
std::optional<Mode> mode_named(std::string_view name);
/// All of them, for a message.
std::string mode_names();

}  // namespace raider
