#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "console.h"

namespace raider {

/// The person's way through the `setup` command, which names one missing answer after another.
class SetUp {
 public:
  /// The command with the answers so far.
  [[nodiscard]] Json command() const;
  /// Puts the question of a reply to the person. Esc takes back the answer before it; the result
  /// is false if there was none.
  bool ask(const Json& reply, Console& console);

 private:
  std::vector<Json::Member> answers_;
};

}  // namespace raider
