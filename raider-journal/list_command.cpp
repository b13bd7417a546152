#include <algorithm>
#include <tuple>

#include "command_line.h"
#include "commands.h"
#include "session_id.h"
#include "store.h"

namespace raider {
namespace {

struct Summary {
  std::string id;
  std::string path;
  std::string created;
  /// Of its first record.
  double time = 0;
  std::size_t runs = 0;
  std::string status;
  std::optional<std::string> prompt;
  std::size_t damaged = 0;
  std::string parent;
  std::string agent;

  [[nodiscard]] Json json() const {
    Json json = Json::object({{"id", id},
                              {"path", path},
                              {"created", created},
                              {"runs", runs},
                              {"status", status},
                              {"prompt", prompt},
                              {"damaged", damaged}});
    return json.set_if_any("parent", parent).set_if_any("agent", agent);
  }

  [[nodiscard]] std::string text() const {
    std::string line =
        fmt::format("{}  {:>3} {:<4}  {:<11}  {}", id, runs, runs == 1 ? "run" : "runs",
                    one_line(status, 20), one_line(prompt.value_or(""), 60));
    line.resize(trim(line).size());
    if (!parent.empty()) line += fmt::format("  [subagent of {}]", one_line(parent, 40));
    if (damaged > 0) line += fmt::format("  [{}]", counted(damaged, "damaged line"));
    return line + '\n';
  }
};

Summary summarise(const Store& store, const std::string& id) {
  JournalReader reader = store.read(id);
  const Json first = reader.first_record();
  reader.skip_to_end();
  const std::vector<RunOutline>& runs = reader.outline().runs();
  return {.id = id,
          .path = store.path_of(id),
          .created = creation_time_of(id),
          .time = first["time"].number(),
          .runs = runs.size(),
          .status = runs.empty() ? "empty" : runs.back().status,
          .prompt = reader.outline().prompt(),
          .damaged = reader.damaged().size(),
          .parent = first["parent"].text(),
          .agent = first["agent"].text()};
}

std::vector<Summary> summarise_all(const Store& store, Exit& exit) {
  std::vector<Summary> summaries;
  for (const std::string& id : store.ids()) {
    try {
      summaries.push_back(summarise(store, id));
    } catch (const SysError& error) {
      warn(error.what());  // one file must not hide all the others
      if (error.code() != ENOENT) exit = Exit::failed;
    } catch (const Error& error) {
      warn(error.what());  // it is no journal
    }
  }
  std::ranges::sort(summaries, std::greater(), [](const Summary& summary) {
    return std::tie(summary.created, summary.time, summary.id);
  });
  return summaries;
}

}  // namespace

Exit list_command(const Arguments& arguments) {
  const auto line = CommandLine::parse({.name = "list", .takes_id = false}, arguments);
  if (!line) return Exit::ok;
  const std::optional<Store> store = Store::open(line->root);
  Json sessions = Json::array();
  std::string text;
  Exit exit = Exit::ok;
  for (const Summary& summary : store ? summarise_all(*store, exit) : std::vector<Summary>()) {
    if (line->encoding)
      sessions.push(summary.json());
    else
      text += summary.text();
  }
  if (!line->encoding && text.empty() && exit == Exit::ok)
    warn(fmt::format("no sessions in '{}'", line->root));
  line->answer(Json::object({{"sessions", sessions}}), text);
  return exit;
}

}  // namespace raider
