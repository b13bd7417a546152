#include "front/one_shot.h"

#include "common/os/clock.h"
#include "front/prompt_input.h"
#include "front/slash/slash.h"
#include "front/terminal_person.h"
#include "run/permissions/channel.h"

namespace raider {
namespace {

/// For an end that comes without a run.
void emit_end(Output& output, const Outcome& outcome, double started) {
  output.emit(record("run.state", {{"state", outcome.status_name()}}));
  output.emit(outcome.event(steady_seconds() - started));
}

/// A stream has shown the answer by the time of the SessionEnd hooks, and must end with
/// `run.finished`. Any other output comes all at the end, and does not wait for them.
Outcome run_to_end(Conversation& c, const Prompt& prompt) {
  const auto& format = c.options.format.chosen();
  if (c.options.events || (format && format->is_stream) || !c.hooks.has("SessionEnd"))
    return run_prompt(c, prompt, Ending::conversation_ends);
  Outcome outcome = run_prompt(c, prompt, Ending::work_ends);
  c.stages.output.close();
  c.end("other");
  return outcome;
}

std::unique_ptr<Person> person_for(EventLoop& event_loop, const Options& options) {
  if (!options.permission_channel.empty())
    return channel_person(event_loop, options.permission_channel);
  return asks_on_terminal(options) ? terminal_person(event_loop) : nullptr;
}

Exit converse(Stages& stages, const Options& options, Settings& settings, double started) {
  EventLoop& event_loop = stages.event_loop;
  const std::unique_ptr<Person> person = person_for(event_loop, options);
  stages.supervisor.connect(options, settings);
  Conversation conversation(stages, options, settings, person.get());
  conversation.show_warnings();
  const TypedPrompt typed = read_prompt(event_loop, options);
  conversation.attachments.text.insert(0, typed.attached);
  conversation.resume();
  // Piped text is data, even if it starts with a slash.
  const SlashResult meaning =
      typed.is_from_words ? interpret(conversation, typed.text, false) : Prompt{.text = typed.text};
  if (event_loop.has_signal()) event_loop.check();

  if (const auto* prompt = std::get_if<Prompt>(&meaning))
    return run_to_end(conversation, *prompt).is_completed() ? Exit::ok : Exit::failed;
  const std::string report = plain_text(reply_in(meaning).text);
  if (options.is_machine_output())
    emit_end(stages.output, Outcome::completed(report), started);
  else
    print(report + '\n');
  return Exit::ok;
}

}  // namespace

Exit run_one_shot(EventLoop& event_loop, const Options& options, Settings& settings) {
  if (!settings.trust_needed.empty()) throw ConfigError("{}", settings.trust_needed);
  const double started = steady_seconds();
  Stages stages(event_loop, options, settings);
  const auto end_by_signal = [&] {
    if (options.is_machine_output())
      emit_end(stages.output, Outcome::interrupted(event_loop.signal()), started);
    return stages.finish(Exit::failed);
  };
  try {
    return stages.finish(converse(stages, options, settings, started));
  } catch (const Outcome& stop) {
    if (event_loop.signal() != 0) return end_by_signal();
    emit_end(stages.output, stop, started);
    return stages.finish(Exit::failed);
  } catch (const Error&) {
    if (event_loop.has_signal()) return end_by_signal();
    stages.finish(Exit::failed);  // the warnings so far may explain it
    throw;
  }
}

}  // namespace raider
