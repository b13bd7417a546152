#include "caller.h"

#include <algorithm>
#include <cmath>

#include "common/os/random.h"
#include "credentials.h"
#include "mender.h"
#include "replay_model.h"

namespace raider {
namespace {

/// No window is smaller than this, with room for a reply.
constexpr std::int64_t tokens_that_always_fit = 3000;

/// Decides whether a request is tried again, and how soon.
class Retries {
 public:
  explicit Retries(const EngineOptions& options) : options_(options) {}

  /// Returns the seconds to wait, or nothing if it is time to give up.
  std::optional<double> next_delay(const Failure& failure) {
    const Remedy remedy = failure.remedy();
    const std::int64_t most = options_.max_retries.value_or(4);
    const bool is_counted = is_retry(remedy) ? count_ < most
                                             : remedy == Remedy::retry_twice &&
                                                   count_ < std::min<std::int64_t>(most, 2);
    // With the default delay, the last wait ends after about two minutes.
    const bool outlasts =
        remedy == Remedy::outlast && !options_.max_retries && waited_ < 200 * options_.retry_delay;
    if (!is_counted && !outlasts) return std::nullopt;
    const double delay = is_counted ? failure.delay().value_or(backoff())
                                    : std::max(failure.delay().value_or(0), backoff());
    ++count_;
    waited_ += delay;
    return delay;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  /// It doubles six times. Up to a quarter is taken off, so that many runs do not return at once.
  [[nodiscard]] double backoff() const {
    const double jitter = std::stoi(random_hex(2), nullptr, 16) / 1024.0;
    return options_.retry_delay * (1 << std::min<std::int64_t>(count_, 6)) * (1 - jitter);
  }

  const EngineOptions& options_;
  std::int64_t count_ = 0;
  double waited_ = 0;
};

std::string without_hint(const Error& error) {
  const std::string text = error.what();
  return text.substr(0, text.find('\n'));
}

Json usage_record(const Usage& usage, const Endpoint& endpoint, const std::string& purpose) {
  Json event = record("model.usage", {{"purpose", purpose},
                                      {"model", endpoint.model},
                                      {"input_tokens", usage.input_tokens},
                                      {"output_tokens", usage.output_tokens}});
  event.set_if_any("cache_read_tokens", usage.cache_read_tokens);
  event.set_if_any("cache_write_tokens", usage.cache_write_tokens);
  return event.set_if_any("cost", endpoint.facts.cost_of(usage));
}

}  // namespace

void Caller::choose(EngineChoice choice, std::optional<EngineChoice> fallback) {
  choice_ = std::move(choice);
  fallback_ = std::move(fallback);
  endpoint_.reset();
  has_consulted_ = false;
  script_.reset();
}

const Endpoint& Caller::endpoint() {
  if (!endpoint_) endpoint_ = find_endpoint(choice_, keys_);
  return *endpoint_;
}

void Caller::consult_server(std::int64_t prompt_tokens) {
  const Endpoint& known = endpoint();
  const bool lacks_model = known.model.empty() && known.engine.may_be_local && known.is_local();
  const bool lacks_window = !known.model.empty() && known.facts.window_is_assumed &&
                            prompt_tokens > tokens_that_always_fit;
  // Ollama loads its model anew whenever the window changes.
  const bool sets_window = known.engine.sets_window && !known.options.context_size;
  if (has_consulted_ || known.is_scripted() || !(lacks_model || lacks_window || sets_window))
    return;
  fetch_key(*endpoint_);
  remote_.complete_endpoint(*endpoint_, {.is_cancelled = is_cancelled_});
  has_consulted_ = !endpoint_->model.empty();
}

void Caller::note_overflow(std::int64_t tokens) {
  if (endpoint().facts.is_listed || endpoint().options.context_size ||
      endpoint().engine.sets_window)
    return;
  endpoint_->facts.window = std::min(endpoint_->facts.window, tokens);
}

Reply Caller::reply(Conversation& conversation, Listener listener) {
  listener.is_cancelled = is_cancelled_;
  Request request{conversation, std::move(listener), "chat"};
  return with_fallback([&] {
    consult_server(0);
    return with_retries(*endpoint_, request);
  });
}

Reply Caller::ask(const std::string& question, const std::string& purpose,
                  const std::string& model) {
  Conversation conversation;
  conversation.add(record("message", {{"role", "user"}, {"content", question}}));
  Request request{conversation, {.is_cancelled = is_cancelled_}, purpose};
  const auto call = [&] {
    consult_server(0);
    Endpoint aside = endpoint();
    if (aside.is_scripted()) throw Error("a scripted model answers no other questions");
    if (!model.empty() && model != aside.model) {
      aside.model = full_model_name(aside.engine, model);
      aside.facts = find_facts(aside.engine, aside.model, {.url = aside.options.url});
    }
    // The answer is prose that needs little thought, and no later request starts as this one does.
    aside.options.response_format = {};
    aside.options.prompt_cache = false;
    if (aside.effort().is_on()) aside.options.effort = "low";
    return with_retries(aside, request);
  };
  return model.empty() ? with_fallback(call) : call();
}

std::vector<ListedModel> Caller::list_models() {
  Model& source = model();
  fetch_key(*endpoint_);
  return source.list(*endpoint_, {.is_cancelled = is_cancelled_});
}

void Caller::fetch_key(Endpoint& endpoint) {
  const std::string& command = endpoint.options.api_key_command;
  if (!command.empty() && !endpoint.options.keyless && !endpoint.is_scripted()) {
    if (!fetched_keys_.contains(command)) {
      const std::string key = run_key_command(command);
      for (const std::string& secret : secrets_in(key)) on_secret(secret);
      fetched_keys_[command] = key;
    }
    endpoint.key = fetched_keys_[command];
  }
  for (const std::string& secret : secrets_in(endpoint.key)) keys_.add_secret(secret);
}

Model& Caller::model() {
  if (!endpoint().is_scripted()) return remote_;
  if (!script_) script_ = std::make_unique<ReplayModel>(endpoint().options.file);
  return *script_;
}

Reply Caller::attempt(const Endpoint& endpoint, Request& request) {
  request.listener.check();
  Reply reply = model().reply(endpoint, request.conversation, request.listener);
  if (reply.usage) outbox_.hold(usage_record(*reply.usage, endpoint, request.purpose));
  if (reply.refusal.empty()) return reply;
  throw Failure(
      fmt::format("{} stopped the reply ({})", endpoint.engine.name, one_line(reply.refusal, 400)),
      reply.remedy);
}

Reply Caller::with_retries(Endpoint& endpoint, Request& request) {
  Mender mender(endpoint, request.conversation);
  Retries retries(endpoint.options);
  bool may_renew_key = !endpoint.options.api_key_command.empty();
  while (true) {
    try {
      fetch_key(endpoint);
      Reply reply = attempt(endpoint, request);
      for (const std::string& notice : mender.keep()) outbox_.notice(notice);
      return reply;
    } catch (const Failure& failure) {
      const std::optional<ProviderError>& cause = failure.cause();
      // AWS answers an expired token with 403.
      if (cause && (cause->status == 401 || cause->status == 403) &&
          std::exchange(may_renew_key, false)) {
        fetched_keys_.erase(endpoint.options.api_key_command);
      } else if (cause && mender.mend(*cause)) {
        announce_retry(1, 0, failure);
      } else if (const auto delay = retries.next_delay(failure)) {
        announce_retry(retries.count(), *delay, failure);
        poller_.wait_until(is_cancelled_, *delay);
      } else {
        throw;
      }
    }
  }
}

Reply Caller::with_fallback(const std::function<Reply()>& call) {
  try {
    return call();
  } catch (const Failure& failure) {
    if (!fallback_ || failure.remedy() == Remedy::none || failure.remedy() == Remedy::compact)
      throw;
    announce_retry(1, 0, failure);
    outbox_.notice(fmt::format("falling back to {}:{}", fallback_->engine, fallback_->model));
    choose(*fallback_, std::nullopt);
  }
  return call();
}

void Caller::announce_retry(std::int64_t attempt, double delay, const Failure& failure) {
  std::string error = without_hint(failure);
  keys_.redact(error);
  outbox_.send(
      record("turn.retry",
             {{"attempt", attempt}, {"delay", std::round(delay * 1000) / 1000}, {"error", error}}));
}

}  // namespace raider
