#include "run/permissions/channel.h"

#include <sys/un.h>

#include "common/json/jsonl.h"
#include "common/json/line_writer.h"
#include "common/os/error.h"
#include "common/os/unix_socket.h"
#include "common/raider/program.h"

namespace raider {
namespace {

constexpr double patience_seconds = 300;

Fd connect_to(const std::string& path) try {
  if (path.size() >= sizeof sockaddr_un::sun_path) throw SysError(ENAMETOOLONG, "");
  return unix_socket(path, ::connect, SOCK_STREAM | SOCK_NONBLOCK);
} catch (const SysError& error) {
  throw SysError(error.code(), "cannot reach the permission channel '{}'", path);
}

/// Its lines have no `type`, so they are no records.
class Connection {
 public:
  Connection(Poller& poller, Fd socket)
      : socket_(std::move(socket)),
        writer_(poller, Fd::duplicate(socket_.get())),
        readable_(poller.on_readable(socket_.get(), [this] { read(); })) {}

  void ask(const Json& request) {
    id_ = request["id"];
    reply_.reset();
    writer_.send(request);
  }

  [[nodiscard]] bool is_lost() const { return !readable_ || writer_.error() != 0; }
  [[nodiscard]] const std::optional<Json>& reply() const { return reply_; }

 private:
  void read() {
    try {
      if (!lines_.fill(socket_.get())) readable_.reset();
      while (const auto line = lines_.next())
        if (const auto reply = Json::try_parse(*line); reply && !reply_ && (*reply)["id"] == id_)
          reply_ = reply;
    } catch (const Error&) {
      readable_.reset();
    }
  }

  Fd socket_;
  LineWriter writer_;
  LineBuffer lines_{MiB};
  Poller::Watch readable_;
  Json id_;
  std::optional<Json> reply_;
};

class Channel : public Person {
 public:
  Channel(EventLoop& event_loop, std::string path)
      : event_loop_(event_loop), path_(std::move(path)) {}

  [[nodiscard]] bool is_there() const override { return true; }

  std::optional<Json> answer_to(const Json& question) override {
    if (question["type"] != "permission.asked") return std::nullopt;
    event_loop_.catch_up();
    try {
      if (!connection_ || connection_->is_lost())
        connection_.emplace(event_loop_.poller(), connect_to(path_));
    } catch (const Error& error) {
      warn(error.what());
      return std::nullopt;
    }
    Json request = Json::object({{"id", ++asked_},
                                 {"tool", question["tool"]},
                                 {"source", question["tool_source"]},
                                 {"arguments", question["arguments"]},
                                 {"reason", question["reason"]}});
    request.set_if_any("rule", question["suggested_rule"]);
    request.set_if_any("rules", question["suggested_rules"]);
    for (const char* key : {"call", "preview", "plan", "modes", "agent"})
      request.set_if_any(key, question[key]);
    connection_->ask(request);

    bool is_late = false;
    const Poller::Watch timer =
        event_loop_.poller().after(patience_seconds, [&] { is_late = true; });
    event_loop_.wait([&] { return is_late || connection_->reply() || connection_->is_lost(); });
    return connection_->reply();
  }

 private:
  EventLoop& event_loop_;
  std::string path_;
  std::optional<Connection> connection_;
  std::int64_t asked_ = 0;
};

}  // namespace

std::unique_ptr<Person> channel_person(EventLoop& event_loop, const std::string& path) {
  return std::make_unique<Channel>(event_loop, path);
}

}  // namespace raider
