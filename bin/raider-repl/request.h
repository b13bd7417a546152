#pragma once

#include <string>
#include <string_view>

namespace raider {

/// What a line of input asks for.
struct Request {
  enum class Kind {
    prompt,
    command,      ///< one of the driver's, with its slash
    shell,        ///< !CMD
    shell_shown,  ///< ?CMD
    edit_memory,  ///< /memory N
    quit,
  };

  Kind kind;
  /// The prompt, the command, or N.
  std::string text;

  static Request parse(std::string_view line);
};

}  // namespace raider
