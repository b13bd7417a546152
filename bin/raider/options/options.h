#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/encoding/format.h"
#include "common/engine_choice.h"
#include "common/options.h"
#include "policy/mode.h"

namespace raider {

/// The command line, checked but not yet merged with the configuration.
struct Options {
  Words words;
  EngineFlags engine;
  std::string root = ".";
  std::optional<std::string> mission;
  std::vector<std::string> tool_files;
  std::optional<Mode> mode;
  std::int64_t max_iterations = 10000;

  bool one_shot = false;
  bool ignores_stdin = false;
  bool rpc = false;
  bool no_session = false;

  FormatFlags format;
  bool events = false;
  std::optional<bool> trace;
  bool no_color = false;

  bool help = false;
  bool version = false;

  [[nodiscard]] bool is_machine_output() const { return events || format.chosen(); }
};

/// Throws UsageError.
Options parse_command_line(const Arguments& arguments);

std::string help_text();

}  // namespace raider
