#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// What comes in while the loop is busy or idle, and waits for its moment.
struct Inbox {
  struct Scheduled {
    std::string job;
    std::string prompt;
  };

  /// Background jobs and agents leave these for the next request.
  std::vector<std::string> notifications;
  /// The person or the calling agent leaves these for the next request.
  std::vector<std::string> steering;
  /// Tools leave these, to be sent after the results of this turn.
  std::vector<std::string> messages;
  /// Each for a run of its own, once none is going on.
  std::deque<Scheduled> scheduled;
  /// Jobs that a run without a REPL waits for.
  std::set<std::string> awaited;
  /// The labels of the other jobs that are running, by their ids. They end with raider.
  std::map<std::string, std::string> running;

  /// Takes a tool's `job.*` record.
  void take(const Json& record);
  [[nodiscard]] bool has_news() const { return !notifications.empty() || !steering.empty(); }
};

}  // namespace raider
