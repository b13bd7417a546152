#include "summary.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "common/os/clock.h"
#include "session_id.h"

namespace raider {
namespace {

constexpr off_t tail_size = 16 * KiB;

Summary started_by(const Store& store, const std::string& id, JournalReader& reader) {
  const Json first = reader.first_record();
  struct stat status{};
  if (::fstat(reader.descriptor(), &status) != 0)
    throw SysError("cannot read the session '{}'", id);
  return {.id = id,
          .path = store.path_of(id),
          .created = creation_time_of(id),
          .time = first["time"].number(),
          .updated = seconds_of(status.st_mtim),
          .parent = first["parent"].text(),
          .agent = first["agent"].text(),
          .is_conversation = first["interactive"].flag()};
}

void set_runs(Summary& summary, std::size_t runs, const Outline& outline) {
  summary.runs = runs;
  summary.status = outline.runs().empty() ? "empty" : outline.runs().back().status;
  summary.is_conversation = summary.parent.empty() && (summary.is_conversation || runs > 1);
}

}  // namespace

Summary Summary::of(const Store& store, const std::string& id,
                    const std::function<void(const Entry&)>& visit) {
  JournalReader reader = store.read(id);
  Summary summary = started_by(store, id, reader);
  while (const auto entry = reader.next())
    if (visit) visit(*entry);
  summary.prompt = reader.outline().prompt();
  summary.damaged = reader.damaged().size();
  set_runs(summary, reader.outline().runs().size(), reader.outline());
  return summary;
}

Summary Summary::of_ends(const Store& store, const std::string& id) {
  JournalReader head = store.read(id);
  Summary summary = started_by(store, id, head);
  while (!head.outline().prompt() && head.next()) continue;
  summary.prompt = head.outline().prompt();

  // The first line of the tail is a fragment, which the reader skips as damaged.
  Fd file = Fd::duplicate(head.descriptor());
  const off_t size = ::lseek(file.get(), 0, SEEK_END);
  ::lseek(file.get(), std::max<off_t>(size - tail_size, 0), SEEK_SET);
  JournalReader tail(std::move(file));
  tail.skip_to_end();
  if (tail.outline().runs().empty() && size > tail_size) return of(store, id);
  set_runs(summary, tail.outline().last_run(), tail.outline());
  return summary;
}

Json Summary::json() const {
  Json json = Json::object({{"id", id},
                            {"path", path},
                            {"created", created},
                            {"updated", static_cast<std::int64_t>(updated)},
                            {"runs", runs},
                            {"status", status},
                            {"prompt", prompt},
                            {"conversation", is_conversation}});
  if (damaged) json.set("damaged", *damaged);
  return json.set_if_any("parent", parent).set_if_any("agent", agent).set_if_any("match", match);
}

std::string Summary::text() const {
  std::string line =
      fmt::format("{}  {:>3} {:<4}  {:<11}  {}", id, runs, runs == 1 ? "run" : "runs",
                  one_line(status, 20), one_line(prompt.value_or(""), 60));
  line.resize(trim(line).size());
  if (!parent.empty()) line += fmt::format("  [subagent of {}]", one_line(parent, 40));
  if (damaged.value_or(0) > 0) line += fmt::format("  [{}]", counted(*damaged, "damaged line"));
  if (!match.empty()) line += "  | " + match;
  return line + '\n';
}

Summaries Summaries::of(const std::string& root,
                        const std::function<Summary(const Store&, const std::string&)>& summarise) {
  Summaries summaries;
  const std::optional<Store> store = Store::open(root);
  if (!store) return summaries;
  for (const std::string& id : store->ids()) {
    try {
      summaries.all.push_back(summarise(*store, id));
    } catch (const SysError& error) {
      warn(error.what());  // one file must not hide all the others
      if (error.code() != ENOENT) summaries.exit = Exit::failed;
    } catch (const Error& error) {
      warn(error.what());  // it is no journal
    }
  }
  std::ranges::sort(summaries.all, std::greater(), [](const Summary& summary) {
    return std::tie(summary.created, summary.time, summary.id);
  });
  return summaries;
}

void Summaries::print(const CommandLine& line, Json more) const {
  Json sessions = Json::array();
  std::string text;
  for (const Summary& summary : all) {
    if (line.encoding)
      sessions.push(summary.json());
    else
      text += summary.text();
  }
  line.answer(more.set("sessions", sessions), text);
}

}  // namespace raider
