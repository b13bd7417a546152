#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// What runs unasked where no rule says otherwise, from the strictest to the laxest.
enum class Mode { plan, standard, accept_edits, automatic, sandboxed, bypass };

/// Where commands may write. In a sandbox they have no network.
enum class Sandbox { off, roots, read_only };

std::string_view name_of(Mode mode);
std::optional<Mode> mode_named(std::string_view name);
/// Lists the names of all modes, for a message.
std::string mode_names();

/// The names are those of the `sandbox` key: "off", "on" and "read-only".
std::string_view name_of(Sandbox sandbox);
std::optional<Sandbox> sandbox_named(std::string_view name);

}  // namespace raider
