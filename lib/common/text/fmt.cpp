// Debian has no static fmt. Its one out-of-line entry point is compiled here, so that all other
// files need only the light <fmt/core.h> and the programs can be linked statically.
#define FMT_HEADER_ONLY
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format.h>

namespace {

using Formatter = std::string (*)(fmt::string_view, fmt::format_args);
[[gnu::used]] const Formatter emitted = &fmt::vformat;

}  // namespace
