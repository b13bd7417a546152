#pragma once

#include <map>
#include <memory>
#include <optional>

#include "failure.h"
#include "outbox.h"
#include "remote_model.h"

namespace raider {

/// Gets a reply out of the chosen model: it retries, mends what the provider refuses, and hands
/// over to the fallback. It reports all that, and each request's usage. Its requests throw an
/// Error when nothing helps, and Cancelled.
class Caller {
 public:
  Caller(Poller& poller, Outbox& outbox, Keys& keys, std::function<bool()> is_cancelled)
      : poller_(poller),
        outbox_(outbox),
        keys_(keys),
        is_cancelled_(std::move(is_cancelled)),
        remote_(poller, keys) {}

  void choose(EngineChoice choice, std::optional<EngineChoice> fallback);
  /// The fallback's, once that has taken over. Throws an Error that names a bad option.
  const Endpoint& endpoint();
  /// Asks the server, once, for the model or the window if only it knows them. For the window of a
  /// prompt that fits any, a request is not worth its time.
  void consult_server(std::int64_t prompt_tokens);
  /// A provider has refused this many tokens, which lowers a window that is not certain.
  void note_overflow(std::int64_t tokens);

  Reply reply(Conversation& conversation, Listener listener);
  /// A question outside the conversation, to another `model` of the engine if one is named.
  Reply ask(const std::string& question, const std::string& purpose, const std::string& model = "");
  std::vector<ListedModel> list_models();

  /// Gets each secret that an `api_key_command` prints.
  TextHandler on_secret = [](const std::string&) {};

 private:
  struct Request {
    Conversation& conversation;
    Listener listener;
    std::string purpose;
  };

  Model& model();
  Reply attempt(const Endpoint& endpoint, Request& request);
  Reply with_retries(Endpoint& endpoint, Request& request);
  Reply with_fallback(const std::function<Reply()>& call);
  void fetch_key(Endpoint& endpoint);
  void announce_retry(std::int64_t attempt, double delay, const Failure& failure);

  Poller& poller_;
  Outbox& outbox_;
  Keys& keys_;
  std::function<bool()> is_cancelled_;
  /// Set up at the start, while our own caller is still busy with the prompt.
  RemoteModel remote_;
  std::unique_ptr<Model> script_;
  EngineChoice choice_;
  std::optional<EngineChoice> fallback_;
  std::optional<Endpoint> endpoint_;
  bool has_consulted_ = false;
  /// What each `api_key_command` printed last.
  std::map<std::string, std::string> fetched_keys_;
};

}  // namespace raider
