#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/choice.h"

namespace raider {

/// What a line of input asks for.
struct Request {
  enum class Kind {
    prompt,
    command,      ///< one of the driver's, with its slash
    shell,        ///< !CMD
    shell_shown,  ///< ?CMD
    edit_memory,  ///< /memory N
    edit_draft,   ///< /editor
    follow_up,    ///< /queue LINE
    expand,
    copy,
    set_up,
    quit,
  };

  Kind kind;
  /// The prompt, the command, N, or the line to queue.
  std::string text;

  static Request parse(std::string_view line);
};

/// The slash commands that the REPL carries out itself.
std::vector<Choice> own_commands();

}  // namespace raider
