#pragma once

#include <unistd.h>

#include <string>
#include <string_view>
#include <utility>

#include "common/raider/program.h"
#include "common/text/terminal_text.h"
#include "common/text/text.h"

namespace raider {

/// Lines for stdout, written in few pieces.
class Printer {
 public:
  void line(std::string_view text) {
    waiting_.append(text) += '\n';
    if (waiting_.size() >= 64 * KiB) flush();
  }

  void flush() { print(escaped_on_terminal(STDOUT_FILENO, std::exchange(waiting_, {}))); }

 private:
  std::string waiting_;
};

}  // namespace raider
