#pragma once

#include <string>

#include "common/os/fd.h"

namespace raider {

/// Tells other calls and other raiders that we need what one of us has put in a folder. The last
/// to let go cleans up, which after a crash is whoever comes next.
class Lease {
 public:
  explicit Lease(const std::string& folder);

  /// Lets go, and tells whether nobody else has a lease. New ones then wait until this is
  /// destroyed.
  [[nodiscard]] bool end_as_last() const;

 private:
  Fd folder_;
};

}  // namespace raider
