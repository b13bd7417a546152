#pragma once

#include <string_view>
#include <vector>

#include "config/options/options.h"

namespace raider {

struct OptionSection {
  std::string_view title;
  std::vector<Option> options;
};

/// Every option of raider. The rows write to `options`.
std::vector<OptionSection> option_table(Options& options);

}  // namespace raider
