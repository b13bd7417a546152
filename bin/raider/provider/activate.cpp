#include "provider/activate.h"

namespace raider {

std::optional<ProviderFailure> activate_provider(const Options& options, Settings&) {
  if (options.provider.empty()) return std::nullopt;
  return ProviderFailure{Exit::failed, "raider-provider is not built yet", {}};
}

}  // namespace raider
