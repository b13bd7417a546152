#pragma once

#include <optional>
#include <string>

#include "config/settings.h"

namespace raider {

struct ProviderFailure {
  Exit exit;
  std::string error;
  /// For a machine format; null where none is printed.
  Json document;
};

/// Points `settings.engine` at the endpoint that raider-provider chooses for --provider, with the
/// key that was named for it and no other. Does nothing without --provider.
///
/// Throws UsageError for options that do not go with --provider.
std::optional<ProviderFailure> activate_provider(const Options& options, Settings& settings);

}  // namespace raider
