#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/tool/call.h"
#include "common/tool/output.h"

namespace raider {

/// How many characters of a command's output a call shows.
std::size_t excerpt_size(const CallContext& context);

struct ExcerptOptions {
  std::size_t size;
  /// The name of the Spool that has all of the output.
  std::string spool;
  /// All of the output, to find the first error in; if empty, its two ends are searched.
  std::string whole;
  /// If set, only the lines that it accepts count.
  std::function<bool(std::string_view)> keeps;
};

/// The output as plain text. If that is longer than `size` characters, it is cut to some lines of
/// its start, those of its first error and many of its end, with notes in between.
std::string excerpt(const Output& output, const ExcerptOptions& options);

}  // namespace raider
