#pragma once

namespace raider {

/// Seconds since the epoch, to the microsecond: the `time` of a record.
double epoch_seconds();

/// Seconds on a clock that never jumps, for durations and deadlines.
double steady_seconds();

}  // namespace raider
