#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// One section of `config explain`, for people and for the document formats.
struct Report {
  /// Names the section's member in the document.
  std::string key;
  std::string title;
  std::string text;
  Json data;
};

}  // namespace raider
