#pragma once

#include <string>
#include <string_view>

#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {

/// Lines for stdout, written in few pieces.
class Printer {
 public:
  void line(std::string_view text) {
    waiting_.append(text) += '\n';
    if (waiting_.size() >= 64 * KiB) flush();
  }

  void flush() {
    print(waiting_);
    waiting_.clear();
  }

 private:
  std::string waiting_;
};

}  // namespace raider
