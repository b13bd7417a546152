#include "commands.h"
#include "summary.h"

namespace raider {

Exit list_command(const Arguments& arguments) {
  bool is_brief = false;
  const auto line = CommandLine::parse(
      {.name = "list",
       .operand = "",
       .options = {{"--brief", "read only the ends of each journal, and count no damage",
                    turn_on(is_brief)}}},
      arguments);
  if (!line) return Exit::ok;
  const Summaries sessions =
      Summaries::of(line->root, [&](const Store& store, const std::string& id) {
        return is_brief ? Summary::of_ends(store, id) : Summary::of(store, id);
      });
  if (!line->encoding && sessions.all.empty() && sessions.exit == Exit::ok)
    warn(fmt::format("no sessions in '{}'", line->root));
  sessions.print(*line);
  return sessions.exit;
}

}  // namespace raider
