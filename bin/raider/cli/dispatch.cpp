#include "cli/dispatch.h"

#include <unistd.h>

#include "cli/hand_over.h"
#include "cli/help.h"
#include "cli/subcommand.h"
#include "common/encoding/encode.h"
#include "common/json/jsonl.h"
#include "common/os/capture.h"
#include "common/os/clock.h"
#include "common/raider/install.h"
#include "config/provider.h"
#include "config/save.h"
#include "front/one_shot.h"
#include "front/rpc.h"
#include "project/context/export.h"
#include "project/tools/context_and_tools.h"
#include "stages/resumed_session.h"
#include "stages/scratch_copy.h"
#include "stages/stages.h"

namespace raider {
namespace {

Exit print_version() {
  const Captured engine = capture({.argv = {find_program("raider-engine"), "--version"}});
  if (!engine.ok()) throw Error("raider-engine {}", engine.problem());
  print(fmt::format("raider {} ({})\n", version(), one_line(engine.out, 200)));
  return Exit::ok;
}

bool wants_repl(const Options& options) {
  if (options.rpc || options.patch) return false;
  return options.interactive || options.customize_prompt ||
         (options.words.all.empty() && !options.one_shot && !options.is_machine_output() &&
          ::isatty(STDIN_FILENO) != 0);
}

Exit export_guides(const Options& options, const Keys& keys) {
  if (options.is_machine_output()) throw UsageError("an export has no machine output");
  const Settings settings = load_settings_and_warn(options, keys);
  save_sticky_flags(options, settings);
  const ContextAndTools context_and_tools(options, settings);
  return export_skills(options, settings, context_and_tools.context, context_and_tools.tools.all());
}

/// The machine output of an end that comes before there are stages to write it.
void print_early_end(const Options& options, Json document) {
  const auto& format = options.format.chosen();
  if (options.events) {
    document.erase("version").set("type", "run.finished").set("time", epoch_seconds());
    return write_record(STDOUT_FILENO, document);
  }
  if (!format) return;
  document.set("version", format_version);
  if (!format->is_stream) return print(encode_document(document, format->encoding));
  std::vector<Json> events{document.set("type", "run.finished")};
  if (document["status"] == "interrupted")
    events.insert(events.begin(),
                  record("run.state", {{"state", "interrupted"}, {"version", format_version}}));
  for (int seq = 0; Json & event : events)
    print(encode_event(event.set("seq", ++seq).set("time", epoch_seconds()), format->encoding));
}

Exit run_agent(EventLoop& event_loop, Options options, Keys keys) {
  if (options.is_subagent) return run_subagent(event_loop, options, std::move(keys));
  const double started = steady_seconds();
  Settings settings = Settings::load(options, std::move(keys));
  follow_resumed_session(options, settings);
  if (const auto failure = activate_provider(options, settings)) {
    if (event_loop.has_signal()) {
      Json end = Outcome::interrupted(event_loop.signal()).event(steady_seconds() - started);
      print_early_end(options, end.erase("type"));
    } else {
      if (!options.interactive) warn(failure->error);  // a REPL shows the record
      print_early_end(options, failure->document);
    }
    return failure->exit;
  }
  save_sticky_flags(options, settings);
  const auto run = [&](const Options& final) {
    switch_to_scratch_copy(final, settings);
    return final.rpc ? run_rpc(event_loop, final, settings)
                     : run_one_shot(event_loop, final, settings);
  };
  return options.patch ? run_for_patch(options, settings, run) : run(options);
}

}  // namespace

Settings load_settings_and_warn(const Options& options, Keys keys) {
  Settings settings = Settings::load(options, std::move(keys));
  if (options.provider.empty()) hide_alias_keys(settings);
  for (const std::string& warning : settings.warnings) warn(warning);
  return settings;
}

Exit under_control(const std::function<Exit(EventLoop&)>& body) {
  EventLoop event_loop;
  Exit exit = Exit::failed;
  try {
    const Reaper reaper;
    exit = body(event_loop);
  } catch (const Outcome& stop) {
    if (event_loop.signal() == 0) warn(stop.text);
  } catch (const Error&) {
    if (!event_loop.has_signal()) throw;
  }
  if (event_loop.signal() != 0) die_of(event_loop.signal());
  return exit;
}

Exit dispatch(const Arguments& arguments) {
  hand_over_if_own_program(arguments);
  Options options = parse_command_line(arguments);
  if (options.version) return print_version();
  if (options.help) return show_help(options.words.all.empty() ? "" : options.words.all[0]);
  const Keys keys = Keys::from_environment();
  if (!options.is_subagent) options.engine.set_key(keys.get(Keys::command_line));
  if (const Subcommand* command = subcommand_of(options)) return command->run(options, keys);
  if (options.export_skill || options.export_claude_skill) return export_guides(options, keys);
  if (wants_repl(options)) hand_over_to_repl(options, keys);
  return under_control([&](EventLoop& event_loop) { return run_agent(event_loop, options, keys); });
}

}  // namespace raider
