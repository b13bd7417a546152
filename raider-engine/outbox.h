#pragma once

#include <string>
#include <utility>

#include "common/json/jsonl.h"
#include "common/raider/program.h"

namespace raider {

/// Standard output. The records that end a turn leave in one write, to wake the reader once.
class Outbox {
 public:
  void hold(const Json& record) { lines_.append(record.dump()).push_back('\n'); }
  /// After those that were held.
  void send(const Json& record) {
    hold(record);
    print(std::exchange(lines_, {}));
  }
  void notice(const std::string& text) { send(record("notice", {{"text", text}})); }

 private:
  std::string lines_;
};

}  // namespace raider
