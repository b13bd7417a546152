#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace raider {

/// How a background job or agent reports to the model: an element for each field that is not
/// empty, its text escaped.
std::string task_notification(const std::vector<std::pair<std::string_view, std::string>>& fields);

}  // namespace raider
