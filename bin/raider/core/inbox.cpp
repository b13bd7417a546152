#include "core/inbox.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_notifications = 1000;
constexpr std::size_t max_notification_characters = 30000;

}  // namespace

void Inbox::take(const Json& record) {
  const Json type = record["type"];
  const std::string id = record["id"].text();
  if (type == "job.notice" && notifications.size() < max_notifications)
    notifications.push_back(cut_middle(record["content"].text(), max_notification_characters));
  if (type == "job.prompt" && std::ranges::find(scheduled, id, &Scheduled::job) == scheduled.end())
    scheduled.push_back({id, record["content"].text()});
  if (type == "job.started" && record["awaited"].flag()) awaited.insert(id);
  if (type == "job.started" && !awaited.contains(id))
    running[id] = one_line(record["label"].text(), 80);
  if (type != "job.ended") return;
  awaited.erase(id);
  running.erase(id);
}

}  // namespace raider
