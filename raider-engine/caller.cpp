#include "caller.h"

#include <algorithm>
#include <cmath>

#include "common/os/random.h"
#include "replay_model.h"

namespace raider {
namespace {

/// It doubles four times. Up to a quarter is taken off, so that many runs do not return at once.
double backoff(double first, std::int64_t retry) {
  const double jitter = std::stoi(random_hex(2), nullptr, 16) / 1024.0;
  return first * (1 << std::min<std::int64_t>(retry - 1, 4)) * (1 - jitter);
}

std::int64_t retries_for(Remedy remedy, std::int64_t most) {
  if (remedy == Remedy::retry) return most;
  return remedy == Remedy::retry_twice ? std::min<std::int64_t>(most, 2) : 0;
}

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
  script_.reset();
}

const Endpoint& Caller::endpoint() {
  if (!endpoint_) endpoint_ = find_endpoint(choice_, keys_);
  return *endpoint_;
}

void Caller::note_overflow(std::int64_t tokens) {
  if (endpoint().facts.window_is_assumed)
    endpoint_->facts.window = std::min(endpoint_->facts.window, tokens);
}

Reply Caller::reply(Conversation& conversation, const TextHandler& on_text) {
  Request request{conversation, {on_text, is_cancelled_}, "chat"};
  return with_fallback([&] { return with_retries(endpoint(), request); });
}

Reply Caller::ask(const std::string& question, const std::string& purpose,
                  const std::string& model) {
  Conversation conversation;
  conversation.add(record("message", {{"role", "user"}, {"content", question}}));
  Request request{conversation, {[](const std::string&) {}, is_cancelled_}, purpose};
  const auto call = [&] {
    Endpoint aside = endpoint();
    if (aside.is_scripted()) throw Error("a scripted model answers no other questions");
    if (!model.empty() && model != aside.model) {
      aside.model = model;
      aside.facts = find_facts(aside.engine, model, {});
    }
    // The answer is prose, and no later request starts as this one does.
    aside.options.response_format = {};
    aside.options.prompt_cache = false;
    return with_retries(aside, request);
  };
  return model.empty() ? with_fallback(call) : call();
}

std::vector<std::string> Caller::list_models() {
  return model().list(endpoint(), {.is_cancelled = is_cancelled_});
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
      fmt::format("{} stopped the reply ({})", endpoint.engine.name, one_line(reply.refusal, 80)),
      reply.slipped ? Remedy::retry : Remedy::none);
}

Reply Caller::with_retries(const Endpoint& endpoint, Request& request) {
  for (std::int64_t retry = 1;;) {
    try {
      return attempt(endpoint, request);
    } catch (const Failure& failure) {
      if (mend(request.conversation, failure)) continue;
      if (retry > retries_for(failure.remedy(), endpoint.options.max_retries)) throw;
      const double delay = failure.delay().value_or(backoff(endpoint.options.retry_delay, retry));
      announce_retry(retry++, delay, failure);
      poller_.wait_until(is_cancelled_, delay);
    }
  }
}

Reply Caller::with_fallback(const std::function<Reply()>& call) {
  try {
    return call();
  } catch (const Failure& failure) {
    const Remedy remedy = failure.remedy();
    const bool is_outage =
        remedy == Remedy::retry || remedy == Remedy::retry_twice || remedy == Remedy::fall_back;
    if (!fallback_ || !is_outage) throw;
    announce_retry(1, 0, failure);
    outbox_.notice(fmt::format("falling back to {}:{}", fallback_->engine, fallback_->model));
    choose(*fallback_, std::nullopt);
  }
  return call();
}

bool Caller::mend(Conversation& conversation, const Failure& failure) {
  const Remedy remedy = failure.remedy();
  const bool drops = remedy == Remedy::drop_attachments && conversation.refuse_attachments();
  if (!drops && !(remedy == Remedy::forget_reasoning && conversation.forget_reasoning()))
    return false;
  announce_retry(1, 0, failure);
  if (drops)
    outbox_.notice("the images and PDFs were refused: the model gets a note in their place");
  return true;
}

void Caller::announce_retry(std::int64_t attempt, double delay, const Failure& failure) {
  std::string error = without_hint(failure);
  keys_.redact(error);
  outbox_.send(
      record("turn.retry",
             {{"attempt", attempt}, {"delay", std::round(delay * 1000) / 1000}, {"error", error}}));
}

}  // namespace raider
