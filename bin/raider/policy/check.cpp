#include "policy/check.h"

namespace raider {

Exit run_permissions_check(const Options&, const Settings&, const Toolbox&) {
  throw Error("'permissions check' is not written yet");
}

}  // namespace raider
