#include "cli/subscription.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/os/error.h"
#include "common/raider/hall_socket.h"
#include "lock.h"

namespace raider {
namespace {

constexpr int pause_ms = 50;

bool is_listed(const Json& ps, const std::string& id) {
  for (const char* list : {"raiders", "queued"})
    for (const Json& run : ps[list].items())
      if (run["id"].text() == id) return true;
  return false;
}

/// Waits a moment for it. A Hall that has dropped us for falling behind is asked anew.
bool has_ended(std::optional<Subscription>& ends, const Layout& layout, const std::string& id) {
  bool is_over = false;
  const auto take = [&](const Json& said) {
    if (said.has("type") ? said["id"].text() == id : !is_listed(said, id)) is_over = true;
  };
  try {
    if (!ends) ends.emplace(layout, "raider.done").ask(Json::object({{"cmd", "ps"}}));
    if (!ends->read(pause_ms, take)) ends.reset();
    return is_over;
  } catch (const SysError&) {
    ends.reset();
    if (!running_hall(layout)) return true;
    ::usleep(pause_ms * 1000);
    return false;
  }
}

}  // namespace

Subscription::Subscription(const Layout& layout, const std::string& prefix)
    : socket_(unix_socket(layout.socket(), ::connect)) {
  write_record(socket_.get(),
               record("subscribe", {{"payload", Json::object({{"filter", prefix}})}}));
}

void Subscription::ask(const Json& payload) {
  write_record(socket_.get(), record("command", {{"payload", payload}}));
}

bool Subscription::read(int timeout_ms, const std::function<void(const Json&)>& handle) {
  if (!is_ready(socket_.get(), POLLIN, timeout_ms)) return true;
  if (!lines_.fill(socket_.get())) return false;  // what is left is half a line
  while (const auto line = lines_.next()) {
    const Json said = Json::parse(*line);
    if (!said.has("type") && said.has("error")) throw Error("{}", said["error"].text());
    handle(said);
  }
  return true;
}

void follow_run(const Layout& layout, const std::string& id, const std::function<void()>& show) {
  std::optional<Subscription> ends;
  while (!has_ended(ends, layout, id)) show();
  show();
}

}  // namespace raider
