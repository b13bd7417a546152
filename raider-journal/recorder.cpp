#include "recorder.h"

#include "common/raider/program.h"

namespace raider {
namespace {

bool is_passing(std::string_view type) {
  return type.ends_with(".delta") || type == "run.state" || type == "notice" || type == "ready" ||
         type == "reply" || type == "tool.progress" || type.starts_with("turn.");
}

}  // namespace

Recorder::Copy Recorder::take(Json event) {
  const std::string type = event["type"].text();
  const bool ends_run = type == "run.finished";
  // An end without a start is that of a run that a signal stopped during start-up.
  if (is_passing(type) || (ends_run && run_.empty())) return {event.dump() + '\n'};

  if (type == "run.started") {
    run_ = session_.next_run();
    has_warned_ = false;
    event.set("session", session_.id());
    event.erase("damaged");
    if (!session_.damaged().empty()) event.set("damaged", session_.damaged().size());
  }
  session_.stamp(event);
  event.erase("run").set_if_any("run", run_);
  if (ends_run) {
    event.set("session", Json::object({{"id", session_.id()}, {"path", session_.path()}}));
    run_.clear();
    session_.restore_if_deleted();
  }

  Copy copy{event.dump() + '\n'};
  copy.is_in_journal =
      ends_run ? append(event.erase("response").erase("session").dump() + '\n') : append(copy.line);
  return copy;
}

bool Recorder::append(std::string_view line) {
  try {
    session_.append(line);
    return true;
  } catch (const SysError& error) {
    if (!std::exchange(has_warned_, true))
      warn(fmt::format("{}; the run goes on, but its record has gaps", error.what()));
    return false;
  }
}

}  // namespace raider
