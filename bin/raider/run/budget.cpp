#include "run/budget.h"

#include "common/os/clock.h"

namespace raider {
namespace {

template <class... Args>
Outcome over_budget(fmt::format_string<Args...> format, Args&&... args) {
  return Outcome::failed("budget", fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace

void Budget::require_price() const {
  if (const auto problem = missing_price()) throw UsageError("{}", *problem);
}

void Budget::during(const std::function<void()>& work) {
  started_ = steady_seconds();
  if (limits_.max_seconds)
    deadline_ = event_loop_.poller().after(*limits_.max_seconds, [this] { on_usage(); });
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
  if (!turn.has_usage && !host_.is_scripted) has_uncounted_turn_ = true;
  if (const auto end = breach()) throw Outcome(*end);
}

void Budget::on_usage() {
  const auto end = breach();
  if (!end) return;
  host_.on_breach();
  if (started_) event_loop_.stop(*end);
}

std::optional<Outcome> Budget::breach() const {
  const std::int64_t tokens = usage_.input_tokens + usage_.output_tokens;
  if (has_uncounted_turn_ && (limits_.max_tokens || limits_.max_cost))
    return over_budget("the provider reports no usage, so {} cannot be kept",
                       limits_.max_cost ? "--max-cost" : "--max-tokens");
  if (limits_.max_tokens && tokens > *limits_.max_tokens)
    return over_budget("{} tokens are past --max-tokens {}", tokens, *limits_.max_tokens);
  if (limits_.max_cost && !usage_.cost)
    return over_budget("a request had no known price, so --max-cost cannot be kept");
  if (limits_.max_cost && *usage_.cost > *limits_.max_cost)
    return over_budget("${:.6g} is past --max-cost {}", *usage_.cost, *limits_.max_cost);
  if (limits_.max_seconds && started_ && steady_seconds() >= *started_ + *limits_.max_seconds)
    return over_budget("no answer within --max-time {}", *limits_.max_seconds);
  return std::nullopt;
}

std::optional<std::string> Budget::missing_price() const {
  if (!limits_.max_cost || host_.is_scripted || !host_.model_lacks_price()) return std::nullopt;
  return "--max-cost needs a price, and the model has none that raider knows\nhint: give "
         "-o input_price=USD -o output_price=USD, per million tokens, or use --max-tokens";
}

}  // namespace raider
