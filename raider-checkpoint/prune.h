#pragma once

#include "store.h"

namespace raider {

/// Brings a store back within its limits, if `added` bytes or the number of its checkpoints make
/// that worth a look. The caller must not hold the store.
///
/// Contents go before checkpoints do, so an undo can still say what it cannot restore. Never
/// removed are the newest checkpoint, what an undo replaced in the last 30 days, the last snapshot
/// and what open runs rely on.
void prune_if_due(const Store& store, std::size_t added, bool has_new_checkpoint);

}  // namespace raider
