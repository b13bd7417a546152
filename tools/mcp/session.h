#pragma once

#include <memory>

#include "common/os/clock.h"
#include "entry.h"
#include "link.h"

namespace raider {

/// How long something may take, however many requests it needs.
struct TimeLimit {
  explicit TimeLimit(double seconds) : seconds(seconds), deadline(steady_seconds() + seconds) {}

  double seconds;
  double deadline;
};

struct Question {
  std::string method;
  Json params;
  TimeLimit limit;
  /// The tool call that it serves, if any.
  std::string call;
};

/// The protocol with one server, from the handshake on, in whichever revision the server speaks.
/// Each question gets exactly one reply. No handler runs after `close`; none may destroy it.
class Session {
 public:
  struct Handlers {
    std::function<void()> on_ready;
    std::function<void(const std::string& reason)> on_failed;
    std::function<void(const std::string& problem)> on_warning;
    /// Gets "tools" or "prompts".
    std::function<void(const std::string& list)> on_list_changed;
  };

  /// Throws an Error if the server cannot start.
  Session(LinkHost& host, const ServerEntry& entry, const TimeLimit& limit, Handlers handlers);

  void ask(const Question& question, const RpcPeer::OnReply& on_reply, int round = 1);
  /// Fetches all pages of "tools", "prompts" or "resources". The result is one array.
  void list(const std::string& what, const TimeLimit& limit, const std::string& call,
            const RpcPeer::OnReply& on_reply);
  /// Cancels the questions of a tool call.
  void withdraw(const std::string& call);
  void close(const RpcError& why, bool is_patient);

  [[nodiscard]] bool offers(std::string_view what) const { return capabilities_.has(what); }
  [[nodiscard]] const std::string& revision() const { return revision_; }
  [[nodiscard]] Link& link() const { return *link_; }

 private:
  struct Pages;
  struct Open {
    std::string call;
    Poller::Watch timer;
  };

  void initialize(const TimeLimit& limit, bool has_tried_other);
  void discover(const TimeLimit& limit, const std::optional<RpcError>& earlier);
  void subscribe();
  [[nodiscard]] Json wanted_changes() const;
  [[nodiscard]] Json our_capabilities() const;
  [[nodiscard]] Json with_meta(Json params) const;
  void speak(const std::string& revision);
  void next_page(const std::shared_ptr<Pages>& pages);
  void go_on(Question question, const Json& interim, const RpcPeer::OnReply& on_reply, int round);
  void cancel(std::int64_t id, const RpcError& why);

  Link::Handlers link_handlers();
  [[nodiscard]] Json answer(const std::string& method, const Json& params) const;
  void hear(const RpcRequest& notification);
  void hear_garbage(const std::string& problem);
  bool counts_as_flood();
  void fail(const RpcError& error);

  Poller& poller_;
  Handlers handlers_;
  bool accepts_defaults_;
  std::string revision_;
  Json capabilities_;
  std::map<std::int64_t, Open> open_;
  std::optional<RpcError> closed_;
  bool has_warned_ = false;
  bool is_subscribed_ = false;
  std::size_t unasked_ = 0;
  double unasked_since_ = 0;
  Poller::Watch resubscription_;
  std::unique_ptr<Link> link_;
};

}  // namespace raider
