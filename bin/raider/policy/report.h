#pragma once

#include "core/report.h"
#include "policy/policy.h"

namespace raider {

/// For `config explain` and /permissions.
Report report_of(const Policy& policy);

}  // namespace raider
