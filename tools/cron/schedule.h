#pragma once

#include <ctime>
#include <string>

namespace raider {

/// What a cron job does and when. Its owner, the tool that created it, keeps this in memory and
/// publishes a line for cron_list.
struct Schedule {
  std::string id;
  std::string expression;
  std::string prompt;
  bool is_recurring = true;
  std::time_t next = 0;

  [[nodiscard]] std::string line() const;
  void publish() const;
};

/// What the owner of that job published last.
std::string published_line(const std::string& id);

}  // namespace raider
