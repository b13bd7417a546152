#include "command_line.h"
#include "commands.h"
#include "common/os/paths.h"
#include "common/os/signals.h"
#include "common/raider/options.h"
#include "tee.h"

namespace raider {
namespace {

Json parse_facts(const std::string& text) {
  Json facts = Json::try_parse(text);
  if (!facts.is_object()) throw UsageError("'--created' needs a JSON object");
  return facts;
}

}  // namespace

Exit tee_command(const Arguments& arguments) {
  sit_out_first_signal();
  TeeSettings settings{.root = "."};
  const auto words =
      parse_or_help("raider-journal tee [OPTION...] < EVENTS",
                    {root_option(settings.root),
                     {"--session ID", "record in this session",
                      [&](const std::string& id) { settings.reference = id; }},
                     {"--continue", "record in the newest session", turn_on(settings.resumes)},
                     status_option(settings.status_fd),
                     {"--created JSON", "further fields for the first line of a new session",
                      [&](const std::string& text) { settings.facts = parse_facts(text); }}},
                    arguments);
  if (!words) return Exit::ok;
  if (!words->all.empty()) throw UsageError("'tee' takes no argument such as '{}'", words->all[0]);
  if (settings.reference && std::exchange(settings.resumes, true))
    throw UsageError("'--session' and '--continue' exclude each other");
  settings.root = real_path(settings.root);
  return tee(settings);
}

}  // namespace raider
