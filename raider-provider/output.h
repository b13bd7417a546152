#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/encoding/format.h"
#include "manifest.h"

namespace raider {

/// Runs a command's `work`, which fills in its document and returns the text for people, and
/// prints one or the other. If it throws, the document is printed as far as it got.
Exit report(const FormatFlags& format, const std::function<std::string(Json& document)>& work);

/// A line of a two-column table.
std::string row(std::string_view label, std::string_view value);

/// The provider, its endpoints and its auth.
std::string describe_endpoints(const Manifest& manifest);
std::string describe_models(const Manifest& manifest);

/// A line for each, behind the label.
std::string labelled(std::string_view label, const std::vector<std::string>& sentences);

}  // namespace raider
