#include "cli/dispatch.h"

#include <unistd.h>

#include "cli/completions.h"
#include "cli/doctor.h"
#include "cli/hand_over.h"
#include "cli/migrate.h"
#include "cli/misplaced.h"
#include "cli/permissions_check.h"
#include "cli/subcommand.h"
#include "cli/tool_command.h"
#include "common/encoding/encode.h"
#include "common/os/capture.h"
#include "common/os/clock.h"
#include "common/raider/install.h"
#include "config/explain.h"
#include "config/provider.h"
#include "config/save.h"
#include "front/one_shot.h"
#include "front/rpc.h"
#include "front/slash/reports.h"
#include "project/context/export.h"
#include "project/tools/context_and_tools.h"
#include "project/trust.h"
#include "stages/scratch_copy.h"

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

Options as_resume(Options options) {
  if (options.is_machine_output() || options.one_shot || options.resumes() || options.no_session)
    throw UsageError(
        "'session resume' starts the REPL; it takes no machine output flag, -p or other session "
        "option");
  options.forwarded.push_back("--session=" + options.words.all[2]);
  options.words = {};
  return options;
}

Settings load_settings_and_warn(const Options& options, Keys keys) {
  Settings settings = Settings::load(options, std::move(keys));
  if (options.provider.empty()) hide_alias_keys(settings);
  for (const std::string& warning : settings.warnings) warn(warning);
  return settings;
}

Exit export_guides(const Options& options, const Settings& settings) {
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

Exit run_agent(EventLoop& event_loop, const Options& options, Keys keys) {
  if (options.is_subagent) return run_subagent(event_loop, options, std::move(keys));
  const double started = steady_seconds();
  Settings settings = Settings::load(options, std::move(keys));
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

/// Takes over the signals, and ends all that `body` starts before it dies of one.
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

Exit carry_out(const Options& options, const Keys& keys) {
  const Subcommand command = subcommand_of(options);
  refuse_misplaced_options(command, options);
  switch (command) {
    case Subcommand::session: hand_over_to_journal(options);
    case Subcommand::session_resume: hand_over_to_repl(as_resume(options), keys);
    case Subcommand::mcp_serve: hand_over_to_front_end({"raider-mcp", "serve"}, options, keys);
    case Subcommand::checkpoint: hand_over_to_checkpoint(options, keys);
    case Subcommand::acp:
      if (options.resumes() || options.is_machine_output() || options.one_shot)
        throw UsageError(
            "'acp' leaves sessions and output to its client, and takes no such option");
      hand_over_to_front_end({"raider-acp"}, options, keys);
    case Subcommand::config_migrate: return run_config_migrate(options);
    case Subcommand::config_explain:
      if (!options.provider.empty())
        throw UsageError("--provider and 'config explain' exclude each other");
      return print_reports(options, all_reports(options, load_settings_and_warn(options, keys)));
    case Subcommand::trust: return run_trust_command(options, Settings::load(options, keys));
    case Subcommand::doctor:
      return under_control([&](EventLoop& event_loop) {
        return run_doctor(event_loop, options, Settings::load(options, keys));
      });
    case Subcommand::completions: print(completions_for(options.words.all[1])); return Exit::ok;
    case Subcommand::permissions_check: {
      const Settings settings = load_settings_and_warn(options, keys);
      return run_permissions_check(options, settings,
                                   Toolbox::discover(options, settings).with_all());
    }
    case Subcommand::tool:
      return under_control([&](EventLoop& event_loop) {
        return run_tool_command(event_loop, options, load_settings_and_warn(options, keys));
      });
    case Subcommand::none: break;
  }
  if (options.export_skill || options.export_claude_skill)
    return export_guides(options, load_settings_and_warn(options, keys));
  if (wants_repl(options)) hand_over_to_repl(options, keys);
  return under_control([&](EventLoop& event_loop) { return run_agent(event_loop, options, keys); });
}

}  // namespace

Exit dispatch(const Arguments& arguments) {
  hand_over_by_first_word(arguments);
  Options options = parse_command_line(arguments);
  if (options.version) return print_version();
  if (options.help) {
    print(help_text());
    return Exit::ok;
  }
  const Keys keys = Keys::from_environment();
  if (!options.is_subagent) options.engine.set_key(keys.get(Keys::command_line));
  return carry_out(options, keys);
}

}  // namespace raider
