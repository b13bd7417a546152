#pragma once

#include "common/acp/host.h"
#include "runs/dispatcher.h"

namespace raider {

/// A session whose prompts are missions like any other. Throws RpcError for an unknown raider.
std::unique_ptr<AcpRunner> open_in_hall(const Workshop& shop, Dispatcher& dispatcher,
                                        const AcpOpening& opening);

}  // namespace raider
