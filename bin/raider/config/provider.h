#pragma once

#include <optional>
#include <string>

#include "config/settings.h"

namespace raider {

struct ProviderFailure {
  Exit exit;
  std::string error;
  /// A machine format prints this document.
  Json document;
};

/// An alias's variable need not be named like a key, and no tool may see it all the same.
void hide_alias_keys(Settings& settings);

/// Points `settings.engine` at the endpoint that raider-provider chooses for --provider, with the
/// key that was named for it and no other. Without --provider it only hides those keys.
///
/// Throws UsageError for options that do not go with --provider.
std::optional<ProviderFailure> activate_provider(const Options& options, Settings& settings);

}  // namespace raider
