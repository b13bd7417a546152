#pragma once

#include <string>
#include <vector>

#include "common/os/capture.h"
#include "common/tool/tool.h"

namespace raider {

/// The project's own modules, as local::lib lays them out.
struct Library {
  /// Where relative targets start, and what an installation must stay within.
  std::string project;
  std::string path;

  /// `target` if there is one, else the setting `preferred_lib_target`, else `.raider/lib`.
  static Library of(const CallContext& context, std::string target = "");
};

struct PerlRun {
  std::vector<std::string> argv;
  std::string input;
  double seconds = 60;
};

/// Runs it in the root, with the library first in PERL5LIB. Nothing that it starts outlives it.
Captured run_perl(const CallContext& context, const Library& library, const PerlRun& run);

/// Output as a field of a result: the middle of a long one is cut.
std::string shortened(const std::string& output);

/// The JSON object `fields`, and an `error` if the program was stopped.
ToolResult perl_result(const Captured& done, Json fields);

}  // namespace raider
