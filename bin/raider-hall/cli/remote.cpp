#include <fcntl.h>
#include <unistd.h>

#include <limits>

#include "cli/commands.h"
#include "cli/subscription.h"
#include "common/json/jsonl.h"
#include "common/raider/front_end.h"
#include "common/raider/hall_socket.h"
#include "runs/logs.h"

namespace raider {
namespace {

Json command(std::string_view name, std::initializer_list<Json::Member> arguments = {}) {
  Json payload = Json::object(arguments);
  return payload.set("cmd", name);
}

bool answers(const Layout& layout) {
  try {
    ask_hall(layout.socket(), command("status"));
    return true;
  } catch (const Error&) {
    return false;
  }
}

void copy_events(const Layout& layout, const Json& run) {
  const Fd events = Fd::open(run["events_path"].text(), O_RDONLY);
  withdraw_keys();
  follow_run(layout, run["id"].text(), [&] {
    print(read_all(events.get(), std::numeric_limits<std::size_t>::max(), "the events"));
  });
}

}  // namespace

Exit status_command(const Invocation& call) {
  if (const auto line = call.parse())
    print(tell_hall(line->layout.socket(), command("status")).pretty() + '\n');
  return Exit::ok;
}

Exit ps_command(const Invocation& call) {
  const auto line = call.parse();
  if (!line) return Exit::ok;
  const Json reply = tell_hall(line->layout.socket(), command("ps"));
  constexpr std::string_view row = "{:<15} {:<8} {:<15} {}\n";
  std::string table = fmt::format(row, "SLOT", "PID", "BASE_NAME", "ID");
  for (const char* list : {"raiders", "queued"})
    for (const Json& run : reply[list].items())
      table += fmt::format(row, run["slot"].text(), run.has("pid") ? run["pid"].dump() : "queued",
                           run["base_name"].text(), run["id"].text());
  print(table);
  return Exit::ok;
}

Exit spawn_command(const Invocation& call) {
  bool attaches = false;
  const auto line = call.parse({{"--attach", "print its events until it ends", turn_on(attaches)}},
                               2, std::numeric_limits<std::size_t>::max());
  if (!line) return Exit::ok;
  std::string mission = join({line->words.begin() + 1, line->words.end()}, " ");
  if (mission == "-") mission = read_all(STDIN_FILENO, MiB, "the mission");
  const Json run = tell_hall(line->layout.socket(),
                             command("spawn", {{"name", line->words[0]}, {"mission", mission}}));
  const bool waits = run.has("queued");
  write_all(attaches ? STDERR_FILENO : STDOUT_FILENO,
            fmt::format("{} {} {} slot {}\n", run["id"].text(), waits ? "queued, depth" : "pid",
                        run[waits ? "queue_depth" : "pid"].integer(), run["slot"].text()));
  if (attaches && !waits) copy_events(line->layout, run);
  return Exit::ok;
}

Exit attach_command(const Invocation& call) {
  if (const auto line = call.parse({}, 1, 1))
    copy_events(line->layout,
                tell_hall(line->layout.socket(), command("attach", {{"id", line->words[0]}})));
  return Exit::ok;
}

// From the files, so that it needs no running Hall.
Exit logs_command(const Invocation& call) {
  bool follows = false;
  const auto line = call.parse({{"--follow", "go on until the run ends", turn_on(follows)}}, 1, 1);
  if (!line) return Exit::ok;
  const std::string& id = line->words[0];
  std::size_t shown = 0;
  const auto show = [&] {
    const std::string log = plain_text(log_of_run(line->layout, id));
    if (log.size() > shown) print(log.substr(std::exchange(shown, log.size())));
  };
  withdraw_keys();
  if (follows)
    follow_run(line->layout, id, show);
  else
    show();
  if (shown == 0) throw Error("no log of the run '{}'", id);
  return Exit::ok;
}

Exit kill_command(const Invocation& call) {
  if (const auto line = call.parse({}, 1, 1))
    print(fmt::format(
        "killed {}\n",
        tell_hall(line->layout.socket(), command("kill", {{"id", line->words[0]}}))["id"].text()));
  return Exit::ok;
}

Exit session_command(const Invocation& call) {
  Invocation rest = call;
  if (!rest.arguments.empty() && rest.arguments[0] == "reset")
    rest.arguments.erase(rest.arguments.begin());
  else if (!is_among("--help", rest.arguments))
    throw UsageError("usage: {}", call.synopsis);
  const auto line = rest.parse({}, 1, 1);
  if (!line) return Exit::ok;
  tell_hall(line->layout.socket(), command("session_reset", {{"binding", line->words[0]}}));
  print(fmt::format("reset {}\n", line->words[0]));
  return Exit::ok;
}

Exit events_command(const Invocation& call) {
  const auto line = call.parse({}, 0, 1);
  if (!line) return Exit::ok;
  withdraw_keys();
  tell_hall(line->layout.socket(), command("status"));
  Subscription events(line->layout, join(line->words, ""));
  for (bool more = true; more;)
    more = events.read(-1, [](const Json& event) { write_record(STDOUT_FILENO, event); });
  if (answers(line->layout)) throw Error("events were lost: their reader fell too far behind");
  return Exit::ok;
}

}  // namespace raider
