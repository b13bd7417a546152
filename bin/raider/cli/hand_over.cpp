#include "cli/hand_over.h"

#include "common/raider/install.h"
#include "common/text/text.h"
#include "stages/resumed_session.h"

namespace raider {
namespace {

std::string_view name_in(std::string_view word) { return word.substr(0, word.find('=')); }

}  // namespace

void hand_over_to_own_program(const Arguments& arguments) {
  Arguments argv = arguments;
  argv[0] = find_program("raider-" + argv[0]);
  exec(argv);
}

void hand_over_to_journal(const Options& options) {
  Command command{
      .argv = {find_program("raider-journal"), options.words.all[1], "-r", options.root}};
  if (const auto& format = options.format.chosen()) command.argv.push_back(format->flag());
  if (options.events) command.argv.emplace_back("--events");
  if (options.words.all[1] == "fork" && !wants_full_history(options, Settings::load(options, {})))
    command.argv.emplace_back("--history=answers");
  for (const std::string& word : options.forwarded)
    if (is_among(name_in(word), options.command_options)) command.argv.push_back(word);
  if (options.words.all.size() > 2)
    command.argv.insert(command.argv.end(), {"--", options.words.all[2]});
  exec(command);
}

void hand_over_to_checkpoint(const Options& options, const Keys& keys) {
  Arguments argv{"raider-checkpoint", "-r", options.root};
  if (options.dry_run) argv.emplace_back("--dry-run");
  if (options.partial) argv.emplace_back("--partial");
  const Words& words = options.words;
  for (std::size_t i = 0; i < words.all.size(); ++i) {
    if (i == words.before_dashes) argv.emplace_back("--");
    argv.push_back(words.all[i]);
  }
  if (options.words.all[0] == "replay") hand_over_to_front_end(argv, options, keys);
  argv[0] = find_program(argv[0]);
  exec(argv);
}

void hand_over_to_front_end(Arguments argv, const Options& options, Keys keys) {
  Command command{.argv = std::move(argv)};
  command.argv[0] = find_program(command.argv[0]);
  command.argv.emplace_back("--");
  for (const std::string& word : options.forwarded)
    if (!is_among(name_in(word), {"--interactive", "--customize-prompt", "--permission-channel"}))
      command.argv.push_back(word);
  if (!options.engine.key().empty()) keys.set(Keys::command_line, options.engine.key());
  keys.wipe_environment();
  const Fd handed = keys.hand_over_all(command);
  exec(command);
}

void hand_over_to_repl(const Options& options, Keys keys) {
  Arguments argv{"raider-repl"};
  const std::string first =
      (options.customize_prompt ? "/prompt " : "") + join(options.words.all, " ");
  if (!first.empty()) argv.push_back("--first=" + first);
  if (options.no_color) argv.emplace_back("--no-color");
  if (!options.trace.value_or(true)) argv.emplace_back("--no-trace");
  hand_over_to_front_end(argv, options, std::move(keys));
}

}  // namespace raider
