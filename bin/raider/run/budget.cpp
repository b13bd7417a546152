#include "run/budget.h"

#include "common/os/clock.h"
#include "run/conversation.h"

namespace raider {
namespace {

template <class... Args>
Outcome over_budget(fmt::format_string<Args...> format, Args&&... args) {
  return Outcome::failed("budget", fmt::format(format, std::forward<Args>(args)...));
}

/// A replayed turn is free.
bool is_scripted(const Conversation& c) { return c.settings.engine.engine == "replay"; }

}  // namespace

Budget::Budget(Conversation& conversation) : c_(conversation) {
  if (c_.agent_spec) return;  // its run fails instead, so that its caller hears why
  if (const auto problem = missing_price()) throw UsageError("{}", *problem);
}

void Budget::during(const std::function<void()>& work) {
  started_ = steady_seconds();
  if (c_.options.max_seconds)
    deadline_ =
        c_.stages.event_loop.poller().after(*c_.options.max_seconds, [this] { on_usage(); });
  try {
    work();
  } catch (...) {
    end_run();
    throw;
  }
  end_run();
}

void Budget::end_run() {
  started_.reset();
  deadline_.reset();
}

void Budget::before_asking() const {
  if (const auto end = breach()) throw Outcome(*end);
  if (const auto problem = missing_price()) throw over_budget("{}", *problem);
}

void Budget::after(const Turn& turn) {
  if (!turn.has_usage && !is_scripted(c_)) has_uncounted_turn_ = true;
  if (const auto end = breach()) throw Outcome(*end);
}

void Budget::on_usage() {
  const auto end = breach();
  if (!end) return;
  c_.agents.cancel_all();
  if (started_) c_.stages.event_loop.stop(*end);
}

std::optional<Outcome> Budget::breach() const {
  const Options& limits = c_.options;
  const Usage& usage = c_.metrics.usage;
  const std::int64_t tokens = usage.input_tokens + usage.output_tokens;
  if (has_uncounted_turn_ && (limits.max_tokens || limits.max_cost))
    return over_budget("the provider reports no usage, so {} cannot be kept",
                       limits.max_cost ? "--max-cost" : "--max-tokens");
  if (limits.max_tokens && tokens > *limits.max_tokens)
    return over_budget("{} tokens are past --max-tokens {}", tokens, *limits.max_tokens);
  if (limits.max_cost && !usage.cost)
    return over_budget("a request had no known price, so --max-cost cannot be kept");
  if (limits.max_cost && *usage.cost > *limits.max_cost)
    return over_budget("${:.6g} is past --max-cost {}", *usage.cost, *limits.max_cost);
  if (limits.max_seconds && started_ && steady_seconds() >= *started_ + *limits.max_seconds)
    return over_budget("no answer within --max-time {}", *limits.max_seconds);
  return std::nullopt;
}

std::optional<std::string> Budget::missing_price() const {
  if (!c_.options.max_cost || is_scripted(c_) || !c_.stages.engine.is_known_to_lack("priced"))
    return std::nullopt;
  return "--max-cost needs a price, and the model has none that raider knows\nhint: give "
         "-o input_price=USD -o output_price=USD, per million tokens, or use --max-tokens";
}

}  // namespace raider
