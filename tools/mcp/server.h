#pragma once

#include <list>

#include "offers.h"
#include "session.h"

namespace raider {

/// A configured server: its state, its lists and the events about them.
///
/// One that fails after it was connected keeps its lists, and can be started again.
class Server {
 public:
  using Emit = std::function<void(const Json&)>;

  /// Starts it, unless it is barred.
  Server(LinkHost& host, Emit emit, ServerEntry entry);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() = default;

  /// Starts it anew, with a new session.
  void start();
  void stop(bool is_patient);
  /// Fetches the lists that the server has said to have changed.
  void refresh();
  void withdraw(const std::string& call);
  /// Lets go of ended sessions, and so must not run inside a handler. True if none is left.
  bool sweep();

  [[nodiscard]] const ServerEntry& entry() const { return entry_; }
  [[nodiscard]] bool is_starting() const { return status_ == "starting"; }
  [[nodiscard]] bool is_busy() const { return is_starting() || fetching_ > 0; }
  [[nodiscard]] bool is_connected() const { return status_ == "connected"; }
  [[nodiscard]] bool has_dropped_out() const { return was_connected_ && status_ == "failed"; }
  /// Throws an Error that says why if it is not connected.
  Session& session();
  [[nodiscard]] const std::vector<Offer>& tools() const { return tools_; }
  [[nodiscard]] const std::vector<Offer>& prompts() const { return prompts_; }
  /// What the server wants a model to know about its tools.
  [[nodiscard]] const std::string& instructions() const { return instructions_; }
  [[nodiscard]] Json state() const;
  /// Puts the server's name in front of `problem`.
  [[nodiscard]] std::string about(std::string_view problem) const;

 private:
  void fetch(const std::string& list, const TimeLimit& limit);
  void take(const std::string& list, const RpcReply& reply);
  std::vector<Offer> offers_of(const std::string& list, const Json& items);
  void note_change(const std::string& list);
  void fail(const RpcError& error);
  void become(std::string status, std::string reason = "");
  void warn(std::string_view problem) const;

  LinkHost& host_;
  Emit emit_;
  ServerEntry entry_;
  std::string status_;
  std::string reason_;
  std::string instructions_;
  bool needs_login_ = false;
  bool was_connected_ = false;
  int fetching_ = 0;
  std::set<std::string> changed_;
  std::vector<Offer> tools_;
  std::vector<Offer> prompts_;
  /// The last is the one in use; the others are ending.
  std::list<Session> sessions_;
};

}  // namespace raider
