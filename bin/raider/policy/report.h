#pragma once

#include "config/report.h"
#include "policy/policy.h"

namespace raider {

/// For `config explain` and /permissions.
Report report_of(const Policy& policy);

}  // namespace raider
