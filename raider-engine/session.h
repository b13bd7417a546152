#pragma once

#include <memory>

#include "common/engine_choice.h"
#include "common/http/client.h"
#include "inbox.h"
#include "model.h"
#include "turn.h"

namespace raider {

/// One conversation: records from stdin build it, and its turns go to stdout.
class Session {
 public:
  /// `settings` holds `engine`, `model`, `api_key` and the options. Throws ConfigError.
  Session(Json settings, bool deltas);

  /// Until the end of input.
  Exit run();

 private:
  void handle(const Json& record);
  void configure(const Json& record);
  void complete(const Json& request);
  std::vector<Json> take_turn(bool deltas);
  Model& model();

  Keys keys_ = Keys::from_environment();
  EngineChoice choice_;
  /// Set when a `configure` was refused. Turns fail with it until another one is taken.
  std::string refusal_;
  bool deltas_;
  Poller poller_;
  Poller::Watch reader_gone_;
  Inbox inbox_{poller_};
  /// Set up at the start, while our caller is still busy with the prompt.
  HttpClient http_{poller_};
  Conversation conversation_;
  TurnKeeper keeper_{conversation_};
  std::unique_ptr<Model> model_;
  /// No turn was asked for or called off since the conversation last grew.
  bool has_news_ = false;
  bool failed_ = false;
};

}  // namespace raider
