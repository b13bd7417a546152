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
  /// The tool call that it serves, if any. The server names it when it reports progress.
  std::string call;
  /// Gets each report of progress as a line. Where this is set, a report starts the limit anew.
  std::function<void(const std::string&)> on_progress;
  /// Gets a request for input that the server makes meanwhile, and what to call with the reply.
  std::function<void(const Json& request, std::function<void(const Json&)> reply)> on_form;
};

/// The protocol with one server, from the handshake on, in whichever revision the server speaks.
/// Each question gets exactly one reply. No handler runs after `close`; none may destroy it.
class Session {
 public:
  struct Handlers {
    std::function<void()> on_ready;
    std::function<void(const RpcError& reason)> on_failed;
    std::function<void(const std::string& problem)> on_warning;
    /// Gets "tools" or "prompts".
    std::function<void(const std::string& list)> on_list_changed;
  };

  /// Throws an Error if the server cannot start.
  Session(LinkHost& host, const ServerEntry& entry, const TimeLimit& limit, Handlers handlers);

  void ask(const Question& question, const RpcPeer::OnReply& on_reply);
  /// Fetches all pages of "tools", "prompts" or "resources". The result is one array.
  void list(const std::string& what, const TimeLimit& limit, const std::string& call,
            const RpcPeer::OnReply& on_reply);
  /// Cancels the questions of a tool call.
  void withdraw(const std::string& call);
  void close(const RpcError& why, bool is_patient);

  [[nodiscard]] bool offers(std::string_view what) const { return capabilities_.has(what); }
  [[nodiscard]] const std::string& revision() const { return revision_; }
  [[nodiscard]] const std::string& instructions() const { return instructions_; }
  [[nodiscard]] Link& link() const { return *link_; }

 private:
  struct Pages;
  struct Open {
    Question question;
    /// No progress moves the deadline past this.
    double last_deadline;
    Poller::Watch timer;
  };

  void initialize(const TimeLimit& limit, bool has_tried_other);
  void discover(const TimeLimit& limit, const std::optional<RpcError>& earlier);
  void take_description(const Json& result);
  void subscribe();
  [[nodiscard]] Json wanted_changes() const;
  [[nodiscard]] Json our_capabilities() const;
  [[nodiscard]] Json with_meta(Json params) const;
  void speak(const std::string& revision);
  void next_page(const std::shared_ptr<Pages>& pages);
  void take_page(const std::shared_ptr<Pages>& pages, const RpcReply& reply);
  void set_deadline(std::int64_t id, double deadline);
  void cancel(std::int64_t id, const RpcError& why);

  Link::Handlers link_handlers();
  void answer(const RpcRequest& request);
  void pass_on_form(const RpcRequest& request);
  void hear_progress(const Json& report);
  void hear(const RpcRequest& notification);
  void hear_garbage(const std::string& problem);
  bool counts_as_flood();
  void fail(const RpcError& error);

  Poller& poller_;
  Handlers handlers_;
  bool accepts_defaults_;
  bool can_ask_;
  std::string revision_;
  Json capabilities_;
  std::string instructions_;
  std::map<std::int64_t, Open> open_;
  /// While the person has a form, no question runs out of time.
  int open_forms_ = 0;
  std::optional<RpcError> closed_;
  bool has_warned_ = false;
  bool is_subscribed_ = false;
  std::size_t unasked_ = 0;
  double unasked_since_ = 0;
  Poller::Watch resubscription_;
  std::unique_ptr<Link> link_;
};

}  // namespace raider
