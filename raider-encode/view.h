#pragma once

#include <cstdint>
#include <optional>

#include "common/json/json.h"

namespace raider {

/// Version 1 of the stream: what consumers were promised, out of the canonical events.
class StreamView {
 public:
  explicit StreamView(bool with_deltas) : with_deltas_(with_deltas) {}

  /// Empty for an event that is no part of it.
  std::optional<Json> of(Json event);

 private:
  bool with_deltas_;
  std::int64_t seq_ = 0;
};

/// Version 1 of the document, out of a `run.finished`.
Json document_of(Json finished);

}  // namespace raider
