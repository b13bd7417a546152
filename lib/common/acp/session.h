#pragma once

#include <deque>
#include <map>
#include <optional>

#include "common/acp/config_options.h"
#include "common/acp/host.h"
#include "common/acp/updates.h"
#include "common/json/coprocess.h"
#include "common/jsonrpc/peer.h"

namespace raider {

/// One session of one client. Its methods take the requests that they answer, now or later.
class AcpSession {
 public:
  /// Answers `request`, which opens it, once its runner is ready.
  AcpSession(Poller& poller, RpcPeer& peer, const AcpHost& host, AcpOpening opening,
             RpcRequest request);
  AcpSession(const AcpSession&) = delete;
  AcpSession& operator=(const AcpSession&) = delete;
  ~AcpSession();

  void prompt(const RpcRequest& request);
  void set_mode(const RpcRequest& request);
  /// A new model or effort counts from the next prompt on.
  void set_config_option(const RpcRequest& request);
  /// Loads or resumes a session that is open already.
  void load(const RpcRequest& request);
  void cancel();
  /// Ends all its requests, ahead of its destruction.
  void close();

  [[nodiscard]] bool has_failed() const { return !failure_.empty(); }

 private:
  struct Prompt {
    Json request;
    Json command;
    bool is_cancelled = false;
  };

  void on_event(const Json& event);
  void on_ready(const Json& ready);
  void on_reply(const Json& reply);
  void on_options_reply(const Json& reply);
  void ask_for_options(Json changes = {});
  void announce_options();
  void replay_journal();
  void finish_opening();
  void start_prompt();
  void note_journal(const std::string& journal);
  void ask(const Json& question);
  void drop_questions();
  void fail(const std::string& error);
  [[nodiscard]] bool is_command(const std::string& text) const;

  Poller& poller_;
  RpcPeer& peer_;
  const AcpHost& host_;
  const std::string id_;
  const std::string root_;
  std::string journal_;
  /// The request that opens the session, while it is unanswered.
  std::optional<RpcRequest> opening_;
  std::vector<Json> early_notices_;
  const bool has_forms_;
  /// The runner's first `ready`.
  Json status_;
  AcpConfigOptions options_;
  /// The options as the client last heard them, and how many `configure` commands await a reply.
  Json announced_options_;
  int open_changes_ = 0;
  /// The first is in flight.
  std::deque<Prompt> prompts_;
  Json finished_;
  std::string failure_;
  /// Our open requests, each with its deadline.
  std::map<std::int64_t, Poller::Watch> questions_;
  AcpUpdates updates_;
  std::optional<Coprocess> replay_;
  std::unique_ptr<AcpRunner> runner_;
};

}  // namespace raider
