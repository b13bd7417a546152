#include <unistd.h>

#include <climits>

#include "commands.h"
#include "common/options.h"
#include "common/paths.h"
#include "common/signals.h"
#include "common/text.h"
#include "tee.h"

namespace raider {
namespace {

int parse_descriptor(const std::string& text) {
  const std::int64_t number = parse_integer(text).value_or(-1);
  if (number <= STDOUT_FILENO || number > INT_MAX)
    throw UsageError("'--status-fd' needs a descriptor from 2 up, not '{}'", text);
  return static_cast<int>(number);
}

Json parse_facts(const std::string& text) {
  Json facts = Json::try_parse(text);
  if (!facts.is_object()) throw UsageError("'--created' needs a JSON object");
  return facts;
}

}  // namespace

Exit tee_command(const Arguments& arguments) {
  sit_out_first_signal();
  TeeSettings settings{.root = "."};
  const auto words = parse_or_help(
      "raider-journal tee [OPTION...] < EVENTS",
      {{"-r, --root DIR", "the project (default: the current directory)", store(settings.root)},
       {"--session ID", "record in this session",
        [&](const std::string& id) { settings.reference = id; }},
       {"--continue", "record in the newest session", turn_on(settings.resumes)},
       {"--status-fd N", "report on this descriptor what is recorded",
        [&](const std::string& text) { settings.status_fd = parse_descriptor(text); }},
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
