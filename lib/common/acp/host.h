#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/json/json.h"

namespace raider {

/// Runs the prompts of one session. It takes the commands of raider-rpc(7) and gives its events,
/// first `ready`, and `exited` {error} if it can do no more. Destroying it cancels its work.
class AcpRunner {
 public:
  virtual ~AcpRunner() = default;
  virtual void send(const Json& command) = 0;
};

struct AcpOpening {
  std::string id;
  std::string root;
  /// The journal to go on with; empty for a new session.
  std::string journal;
  /// The `params` of session/new, session/load or session/resume.
  Json params;
  /// The `clientCapabilities` of `initialize`.
  Json client;
  /// This is never called from within `open`.
  std::function<void(const Json&)> on_event;
};

/// Holds all that differs between the agent on stdio and the one in the Hall.
struct AcpHost {
  std::function<std::unique_ptr<AcpRunner>(const AcpOpening&)> open;
  /// The root is empty where the client chooses it. Then the client may also bring MCP servers,
  /// and list sessions.
  std::string root;
  /// After this long a question counts as refused; 0 is no limit.
  double answer_seconds = 0;
  /// If set, sessions need an `authenticate` with a token for which this holds.
  std::function<bool(const std::string&)> accepts_token;
};

}  // namespace raider
