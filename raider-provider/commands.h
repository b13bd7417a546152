#pragma once

#include <string>
#include <vector>

#include "common/encoding/format.h"

namespace raider {

/// The command line. Each command has as many `words` as it takes, and only its own options.
struct Invocation {
  std::vector<std::string> words;
  FormatFlags format;
  bool allow_internal = false;
  std::optional<std::string> credential_env;
  std::string model;
  std::string endpoint;
  bool yes = false;
};

Exit inspect_command(const Invocation& given);
Exit resolve_command(const Invocation& given);
Exit add_command(const Invocation& given);
Exit list_command(const Invocation& given);
Exit show_command(const Invocation& given);
Exit remove_command(const Invocation& given);

}  // namespace raider
