#pragma once

#include <deque>
#include <optional>

#include "common/jsonrpc/channel.h"
#include "common/os/error.h"
#include "common/os/signals.h"

namespace raider {

struct ClientOptions {
  std::string token;
  std::string raider;
  /// "ask", "allow" or "reject"; empty leaves it to whether stdin is a terminal.
  std::string answer;
  bool copies_updates = false;
};

/// A person's side of ACP over TCP. The agent's text goes to stdout, all else to stderr.
class Client {
 public:
  Client(const std::string& address, ClientOptions options);

  Exit ping();
  Exit prompt(const std::string& text);
  /// Takes a prompt from each line of stdin.
  Exit converse();

 private:
  Client(Fd socket, ClientOptions options);

  Json call(std::string_view method, const Json& params);
  Json initialize();
  void open_session();
  void run(const std::string& text);
  void cancel();
  void listen_to_stdin();
  void on_line(const std::string& line);
  void on_update(const Json& update);
  void on_question(const RpcRequest& request);
  /// A null option says that the question was called off.
  void answer(const Json& option);
  [[nodiscard]] Json option_of_kind(const char* kind) const;
  void end_line();

  ClientOptions options_;
  Poller poller_;
  RpcChannel channel_;
  SignalWatch signals_;
  std::string session_;
  /// Why the server will hang up, if it has said so.
  std::string farewell_;
  bool is_running_ = false;
  bool is_in_line_ = false;
  std::optional<RpcRequest> question_;
  LineBuffer input_;
  Poller::Watch readable_;
  std::deque<std::string> typed_;
};

}  // namespace raider
