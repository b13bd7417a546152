#include "compactor.h"

#include <algorithm>

#include "common/os/files.h"
#include "common/raider/install.h"
#include "common/text/text.h"
#include "tokens.h"

namespace raider {
namespace {

constexpr int max_compactions = 3;
constexpr std::int64_t least_room = 500;
constexpr std::int64_t largest_count = 1'000'000'000;
constexpr std::int64_t smallest_transcript = 2000;
/// No server limits a reply to less than this, unless its window is full.
constexpr std::int64_t smallest_output_limit = 256;

ContextOverflow overflow_error(const Failure& failure) {
  if (failure.cause() && failure.cause()->is_over_rate_limit())
    return ContextOverflow(
        "the request is more than the account may send in a minute, and compaction did not help: "
        "{}\n"
        "hint: offer fewer tools with --tools, or raise the account's limit",
        failure.what());
  return ContextOverflow(
      "the conversation does not fit the model's window, and compaction did not help: {}\n"
      "hint: send less at once, start a new session, or choose a model with a larger window",
      failure.what());
}

std::int64_t window_shown_by(const Failure& failure, std::int64_t refused_tokens) {
  const std::int64_t stated = failure.cause() ? failure.cause()->stated_window().value_or(0) : 0;
  // A number far below what was refused is more likely something else.
  return stated > refused_tokens / 8 ? stated : refused_tokens;
}

}  // namespace

Reply Compactor::reply(const Listener& listener, const std::function<void()>& on_due,
                       const std::function<void()>& on_done) {
  bool is_announced = false;
  const auto try_compaction = [&](const char* trigger, int overflows) {
    Shortening shortening = plan(overflows);
    const auto frees = [&] {
      return shortening.needs_summary() ||
             tokens_in(shortening.without_old_output()) < tokens_in(conversation_.messages());
    };
    if (overflows > 0 && !frees()) shortening.keep_no_turns();
    if (overflows > 0 && !frees()) shortening.keep_last_request();
    if (!frees()) return false;
    if (!std::exchange(is_announced, true)) on_due();
    if (!compact(shortening, trigger, overflows)) return false;
    on_done();
    return true;
  };
  caller_.consult_server(used_tokens());
  if (is_due()) try_compaction("window", 0);
  std::int64_t refused_tokens = 0;
  for (int overflows = 1;; ++overflows) {
    try {
      Reply reply = caller_.reply(conversation_, listener);
      if (is_cut_by_window(reply) && overflows <= max_compactions &&
          try_compaction("overflow", overflows)) {
        refused_tokens = reply.usage->input_tokens + reply.usage->output_tokens;
        outbox_.send(record("turn.retry", {{"attempt", overflows},
                                           {"delay", 0},
                                           {"error", "the full window cut the reply off"}}));
        continue;
      }
      if (refused_tokens > 0) caller_.note_overflow(refused_tokens);
      return reply;
    } catch (const Failure& failure) {
      if (failure.remedy() != Remedy::compact) throw;
      refused_tokens =
          window_shown_by(failure, std::max(used_tokens(), TokenEstimate(conversation_).total()));
      if (overflows > max_compactions || !try_compaction("overflow", overflows))
        throw overflow_error(failure);
    }
  }
}

void Compactor::compact_now(const std::string& focus) {
  Shortening shortening = plan(0);
  shortening.keep_no_turns();
  if (!shortening.needs_summary()) throw Error("there is nothing to compact");
  replace(shortening.with_summary(summarise(shortening, focus, 0)), "manual", "summary");
}

void Compactor::note_usage(const Usage& usage) {
  if (usage.input_tokens <= 0) return;
  const std::int64_t counted =
      std::min(usage.input_tokens, largest_count) + std::min(usage.output_tokens, largest_count);
  correction_ = counted - TokenEstimate(conversation_).total();
  if (std::exchange(awaits_count_, false)) left_by_last_ = counted;
}

void Compactor::reset() {
  correction_.reset();
  left_by_last_ = 0;
  awaits_count_ = false;
}

std::int64_t Compactor::used_tokens() const {
  return std::max<std::int64_t>(0, TokenEstimate(conversation_).total() + correction_.value_or(0));
}

bool Compactor::is_due() {
  const Endpoint& endpoint = caller_.endpoint();
  const std::int64_t window = endpoint.facts.window;
  // Two guesses together are no reason to give anything up.
  if (endpoint.is_scripted() || (endpoint.facts.window_is_assumed && !correction_)) return false;
  const std::int64_t for_reply =
      std::clamp(endpoint.options.response_size.value_or(0), window / 5, window / 2);
  return used_tokens() > std::max(window - for_reply, left_by_last_ + window / 10);
}

bool Compactor::is_cut_by_window(const Reply& reply) {
  if (!reply.cut || !reply.usage) return false;
  const std::int64_t asked =
      caller_.endpoint().options.response_size.value_or(smallest_output_limit);
  return reply.usage->output_tokens < std::min(asked, smallest_output_limit) &&
         reply.usage->input_tokens > 4 * smallest_output_limit;
}

Shortening Compactor::plan(int overflows) {
  const std::int64_t window = caller_.endpoint().facts.window;
  const std::int64_t size = tokens_in(conversation_.messages()) >> overflows;
  return {conversation_.messages(),
          {.recent = std::min(window / 6, size / 4),
           .newest = std::max(least_room, std::min(window / 3, size))}};
}

bool Compactor::compact(const Shortening& shortening, const char* trigger, int overflows) {
  if (shortening.needs_summary()) {
    try {
      replace(shortening.with_summary(summarise(shortening, "", overflows)), trigger, "summary");
      return true;
    } catch (const SysError&) {
      throw;
    } catch (const Error& error) {
      outbox_.notice(fmt::format(
          "cannot summarise the conversation, so old tool output has to go: {}", error.what()));
    }
  }
  Messages history = shortening.without_old_output();
  if (tokens_in(history) >= tokens_in(conversation_.messages())) {
    left_by_last_ = used_tokens();
    return false;
  }
  replace(std::move(history), trigger, "pruning");
  return true;
}

std::string Compactor::summarise(const Shortening& shortening, const std::string& focus,
                                 int overflows) {
  std::string instructions = read_file(share_path("prompts/summary.md"));
  if (!focus.empty()) instructions += "\nThe user wants the summary to dwell on this: " + focus;
  std::int64_t tokens = caller_.endpoint().facts.window / 2;
  if (overflows > 0) tokens = std::min(tokens, TokenEstimate(conversation_).total() >> overflows);
  for (int attempt = 1;; ++attempt) {
    const std::string transcript =
        shortening.transcript(std::max(smallest_transcript, tokens * bytes_per_token));
    try {
      const Reply reply = caller_.ask(
          fmt::format("<transcript>\n{}\n</transcript>\n\n{}", transcript, instructions),
          "compaction");
      if (reply.cut) throw Error("the token limit cut the summary off");
      if (trim(reply.text).empty()) throw Error("the summary was empty");
      return conversation_.pinned().empty() ? reply.text
                                            : reply.text + "\n\n" + conversation_.pinned();
    } catch (const Failure& failure) {
      if (failure.remedy() != Remedy::compact || attempt == max_compactions) throw;
      tokens = std::ssize(transcript) / bytes_per_token / 3;
    }
  }
}

void Compactor::replace(Messages history, const char* trigger, const char* method) {
  const std::int64_t before = used_tokens();
  conversation_.shorten_to(std::move(history));
  // It would be refused now, at the cost of a request.
  const Endpoint& endpoint = caller_.endpoint();
  if (contains(endpoint.model, "claude") && !endpoint.facts.takes_budget)
    conversation_.forget_reasoning();
  reset();
  left_by_last_ = used_tokens();
  awaits_count_ = true;
  outbox_.send(record("history.compacted", {{"history", to_records(conversation_.messages())},
                                            {"trigger", trigger},
                                            {"method", method},
                                            {"tokens_before", before},
                                            {"tokens_after", left_by_last_}}));
}

}  // namespace raider
