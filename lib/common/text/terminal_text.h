#pragma once

#include <string>

namespace raider {

/// Returns `bytes` as they are unless `fd` is a terminal. There each character that `plain_text`
/// would drop is spelled as in JSON and YAML, such as `\u001b`, so that nothing acts or is lost.
std::string escaped_on_terminal(int fd, std::string bytes);

}  // namespace raider
