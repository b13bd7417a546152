#include "command_line.h"
#include "commands.h"
#include "store.h"

namespace raider {

Exit remove_command(const Arguments& arguments) {
  const auto line = CommandLine::parse({.name = "rm"}, arguments);
  if (!line) return Exit::ok;
  const auto [store, id] = find_session(line->root, line->reference);
  const Fd lock = store.lock(id);
  store.remove(id);
  line->answer(Json::object({{"id", id}, {"path", store.path_of(id)}, {"removed", true}}),
               fmt::format("{} removed\n", id));
  return Exit::ok;
}

}  // namespace raider
