#include "run/run.h"

#include <unistd.h>

#include "common/raider/program.h"
#include "run/check.h"
#include "run/loop_breaker.h"
#include "run/run_frame.h"

namespace raider {
namespace {

constexpr int max_stop_blocks = 8;

bool wants_deltas(const Conversation& c) {
  const Options& options = c.options;
  if (c.agent_spec) return false;
  return options.rpc || options.deltas ||
         (!options.is_machine_output() && ::isatty(STDOUT_FILENO) != 0);
}

ExpandedPrompt rendered(const Prompt& prompt) {
  try {
    ExpandedPrompt message = prompt.render ? prompt.render() : ExpandedPrompt{prompt.text};
    for (const Json& image : prompt.images.items()) message.images.push(image);
    return message;
  } catch (const Error& error) {
    throw Outcome::failed("run_setup", error.what());
  }
}

class Run {
 public:
  explicit Run(Conversation& conversation)
      : c_(conversation),
        round_(c_, [this](const ToolCall& call, const ToolResult& result, const Json& event) {
          breaker_.note(call, result);
          c_.stages.engine.add(event);
        }) {}

  ToolRound& round() { return round_; }

  Outcome carry_out(const Prompt& prompt) {
    c_.stages.supervisor.reset("run");
    c_.budget.before_asking();
    open_with(prompt);
    pin_for_compaction();
    TurnRequest request{.wants_deltas = wants_deltas(c_)};
    if (c_.hooks.has("PreCompact"))
      request.before_compaction = [this] { c_.lifecycle.before_compaction("auto", ""); };
    if (c_.hooks.has("SessionStart"))
      request.after_compaction = [this] { start_after_compaction(); };

    for (std::int64_t count = 0; count < c_.options.max_iterations; ++count) {
      deliver_news();
      c_.refresh_prompt_and_tools();
      ++c_.metrics.iterations;
      const Turn turn = ask_model(request);
      c_.budget.after(turn);
      if (turn.calls.empty() && turn.answer && !goes_on_after(*turn.answer))
        if (std::optional<Outcome> outcome = judge(*turn.answer)) return std::move(*outcome);
      request.first_call += turn.calls.size();
      round_.run(turn.calls);
      pin_for_compaction();
      for (const std::string& text : std::exchange(c_.inbox.messages, {})) say(text);
      if (const auto warning = breaker_.end_round(turn)) say(reminder(*warning));
    }
    return Outcome::failed("max_iterations", fmt::format("no answer within --max-iterations {}",
                                                         c_.options.max_iterations));
  }

 private:
  void say(const std::string& text) { c_.tell_model(Json::object({{"content", text}})); }

  void start_after_compaction() {
    if (const std::string context = c_.lifecycle.after_compaction(c_.settings.engine.model);
        !context.empty())
      c_.tell_model(Json::object({{"content", trim(context)}, {"hook", "SessionStart"}}));
  }

  Turn ask_model(const TurnRequest& request) {
    const IdleInterval idle(c_.idle_host);
    return c_.stages.engine.complete(request);
  }

  void open_with(const Prompt& prompt) {
    c_.inbox.messages.clear();
    auto [text, images] = rendered(prompt);
    if (text.empty() && images.empty()) return;
    text += c_.attachments.text;
    std::string preface = c_.lifecycle.before_prompt(text, c_.settings.engine.model);
    deliver_news();
    // A small model takes that line for a part of the task, and starts to run git and sudo.
    if (!c_.has_small_window()) preface.insert(0, situation());
    Json message = Json::object({{"content", text}});
    message.set_if_any("images", std::exchange(c_.attachments, {}).images_after(images));
    c_.tell_model(message, preface);
  }

  /// A line for the first prompt, and for one after a change of the rights.
  std::string situation() {
    std::string rights = rights_in_words(c_.gate.policy(), c_.gate.can_ask());
    const std::string earlier = std::exchange(c_.told.rights, rights);
    if (c_.agent_spec || rights == earlier) return "";
    if (!earlier.empty()) return fmt::format("[situation] {}\n", rights);
    const std::string place = c_.options.tool_runner.empty() ? platform_and_branch(c_.gate.root())
                                                             : "tools run elsewhere";
    return fmt::format("{}; {}; {}\n", Context::situation(), place, rights);
  }

  void pin_for_compaction() {
    std::string text = to_outlast_compaction(c_.todos, c_.told.rules);
    if (text == c_.told.pinned) return;
    c_.stages.engine.add(c_.settings.keys.redacted(record("pinned", {{"content", text}})));
    c_.told.pinned = std::move(text);
  }

  /// Tells the model, once, that the jobs which it has left running will end with its answer.
  bool reminds_of_jobs() {
    if (c_.options.rpc || c_.inbox.running.empty() || std::exchange(was_reminded_of_jobs_, true))
      return false;
    std::string jobs;
    for (const auto& [id, label] : c_.inbox.running) jobs += fmt::format("\n{}: {}", id, label);
    say(reminder(fmt::format(
        "These background jobs are still running, and are stopped when you answer:{}\nWait for "
        "those whose result matters. Then give your whole answer again.",
        jobs)));
    return true;
  }

  void deliver_news() {
    if (const auto notices = std::exchange(c_.inbox.notifications, {}); !notices.empty())
      c_.tell_model(Json::object({{"content", join(notices, "\n")}, {"notification", 1}}));
    for (const std::string& text : std::exchange(c_.inbox.steering, {})) say(text);
  }

  /// Gives how the run ends, or tells the model what --schema or --check finds wrong.
  std::optional<Outcome> judge(const std::string& answer) {
    Outcome outcome = c_.schema.judge(answer);
    if (!outcome.is_completed()) {
      if (++corrections_ > AnswerSchema::max_corrections) return outcome;
      say(reminder(AnswerSchema::correction(outcome)));
      return std::nullopt;
    }
    const std::optional<std::string> output = run_check(c_);
    if (!output) return outcome;
    const std::string failure = fmt::format("'{}' fails:\n{}", c_.options.check, trim(*output));
    if (++failed_checks_ > c_.options.check_tries)
      return Outcome::failed("check", "the check " + failure);
    say(reminder(fmt::format(
        "The task is not done: the user's check {}\n\nFix the cause, then answer again.",
        failure)));
    return std::nullopt;
  }

  /// An answer is not the end if a hook objects, or if there is more to hear.
  bool goes_on_after(const std::string& answer) {
    // A REPL hears of its background work when it is idle; any other run is the last chance.
    if (!c_.options.interactive)
      c_.stages.event_loop.wait([this] {
        return c_.inbox.has_news() || (c_.inbox.awaited.empty() && !c_.agents.has_running());
      });
    if (c_.inbox.has_news() || reminds_of_jobs()) return true;
    const std::optional<std::string> feedback =
        c_.lifecycle.before_stop(answer, stop_blocks_ > 0, c_.stages.output.session_path());
    if (!feedback || ++stop_blocks_ > max_stop_blocks) return !c_.inbox.steering.empty();
    c_.tell_model(Json::object({{"content", *feedback}, {"hook", "Stop"}}));
    return true;
  }

  Conversation& c_;
  LoopBreaker breaker_;
  ToolRound round_;
  int stop_blocks_ = 0;
  int corrections_ = 0;
  bool was_reminded_of_jobs_ = false;
  std::int64_t failed_checks_ = 0;
};

std::optional<Outcome> prepare(const Prompt& prompt) {
  try {
    if (prompt.prepare) prompt.prepare();
    return std::nullopt;
  } catch (const Outcome& stop) {
    return stop;
  } catch (const Error& error) {
    return Outcome::failed("run_setup", error.what());
  }
}

}  // namespace

Outcome run_prompt(Conversation& c, const Prompt& prompt, Ending ending) {
  const std::string usual = c.settings.engine.model;
  const std::string model = prompt.model.empty() ? usual : prompt.model;
  if (model != usual) c.stages.engine.add(record("configure", {{"model", model}}));
  const std::optional<Outcome> failure = prepare(prompt);
  Run run(c);
  Outcome outcome = in_run(c, run.round(), model, ending,
                           [&] { return failure ? *failure : run.carry_out(prompt); });
  if (model != usual) c.stages.engine.add(record("configure", {{"model", usual}}));
  if (ending != Ending::conversation_goes_on && !c.agent_spec)
    for (const auto& [id, label] : c.inbox.running)
      warn(fmt::format("stopped the background job {}: {}", id, label));
  return outcome;
}

ToolResult run_call(Conversation& c, const ToolCall& call) {
  ToolResult last{"cancelled", "The call was cancelled."};
  ToolRound round(c,
                  [&](const ToolCall&, const ToolResult& result, const Json&) { last = result; });
  in_run(c, round, "", Ending::conversation_goes_on, [&] {
    c.refresh_prompt_and_tools();
    round.run({call});
    for (const std::string& text : std::exchange(c.inbox.messages, {}))
      last.content += "\n\n" + text;
    return Outcome::completed("");
  });
  return last;
}

}  // namespace raider
