#pragma once

#include "common/os/error.h"
#include "common/raider/options.h"
#include "layout.h"

namespace raider {

struct CommandLine {
  Layout layout;
  /// The arguments that are left when the options and DIR are taken out.
  Arguments words;
};

struct Invocation {
  std::string synopsis;
  Arguments arguments;

  /// Takes DIR and from `least` to `most` words. Where a first word could be either, it is DIR
  /// only if a Hall is there. Empty if --help was answered.
  [[nodiscard]] std::optional<CommandLine> parse(std::vector<Option> options = {},
                                                 std::size_t least = 0, std::size_t most = 0) const;
};

/// Holds what --acp-port and --acp-host said.
struct AcpFlags {
  std::string port;
  std::string host;

  std::vector<Option> options();
};

}  // namespace raider
