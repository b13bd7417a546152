#pragma once

#include "common/raider/engine_choice.h"
#include "compactor.h"
#include "inbox.h"
#include "turn_recorder.h"

namespace raider {

/// One conversation: records from stdin build it, and its turns go to stdout.
class Session {
 public:
  /// `settings` holds `engine`, `model`, `api_key` and the options; `fallback` is ENGINE:MODEL or
  /// empty. Throws ConfigError.
  Session(Json settings, std::string fallback, bool deltas);

  /// Serves records until the end of input.
  Exit run();

 private:
  /// False if the record is no request.
  bool serve(const Json& request);
  void take(const Json& record);
  void configure(const Json& record);
  void choose(Json settings);

  /// Sends the record that `work` returns or, if it throws, `failed` with the reason and the error.
  Json respond(Json failed, const std::function<Json()>& work);
  Json complete(const Json& request);
  Json compact(const Json& request);
  Json answer(const Json& request);
  Json stats(const Json& request);
  Json models(const Json& request);
  Json context();

  Keys keys_ = Keys::from_environment();
  EngineChoice choice_;
  std::string fallback_;
  Json fallback_options_;
  /// Set when a `configure` was refused. Requests fail with it until another one is taken.
  std::string refusal_;
  bool deltas_;
  Poller poller_;
  Poller::Watch reader_gone_;
  Inbox inbox_{poller_};
  Outbox outbox_;
  Caller caller_{poller_, outbox_, keys_, [this] { return inbox_.holds_cancel(); }};
  Conversation conversation_;
  TurnRecorder keeper_{conversation_};
  Compactor compactor_{conversation_, caller_, outbox_};
  /// No turn was asked for or called off since the conversation last grew.
  bool has_news_ = false;
  bool failed_ = false;
};

}  // namespace raider
