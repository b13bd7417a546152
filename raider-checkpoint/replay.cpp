#include "replay.h"

#include <algorithm>
#include <csignal>

#include "common/json/coprocess.h"
#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/signals.h"
#include "common/raider/front_end.h"
#include "common/raider/install.h"
#include "common/raider/keys.h"
#include "common/raider/scratch_folder.h"
#include "scratch.h"
#include "script.h"

namespace raider {
namespace {

std::vector<Json> read_session(const std::string& root, const std::string& id) {
  const Captured shown =
      capture({.argv = {find_program("raider-journal"), "show", "-r", root, "--events", "--", id}},
              {}, {.seconds = 600, .bytes = 1024 * MiB});
  const std::string problem = replace_all(trim(shown.err), "raider-journal: ", "");
  if (shown.status.code == static_cast<int>(Exit::usage)) throw UsageError("{}", problem);
  if (!shown.ok()) throw Error("raider-journal {}", shown.problem());
  std::vector<Json> events;
  for (const std::string& line : split(shown.out, '\n')) events.push_back(parse_record(line));
  if (events.empty()) throw Error("the session '{}' is empty", id);
  return events;
}

/// A subagent's turns are in a journal of its own, and a copy allows no worktree.
void refuse_unless_replayable(const std::vector<Json>& events, const std::string& id) {
  for (const Json& event : events)
    if (const Json type = event["type"]; type == "agent.started" || type == "worktree.entered")
      throw UsageError(
          "a session that has used a {} cannot be replayed\nhint: 'raider session show {}' prints "
          "what it did",
          type == "agent.started" ? "subagent" : "worktree", id);
}

/// From the start of the line that holds byte `at`.
std::string line_at(std::string_view text, std::size_t at) {
  const std::size_t line = text.substr(0, at).rfind('\n') + 1;
  const std::string_view rest = text.substr(std::max(line, at - std::min<std::size_t>(at, 60)));
  return Json(rest.substr(0, std::min<std::size_t>(rest.find('\n'), 200) + 1)).dump();
}

std::string outcome_of(const Step& step) {
  return step.refusal.empty() ? step.status + ": " + one_line(step.content, 200)
                              : "refused: " + one_line(step.refusal, 400);
}

/// Empty if there is none. How a refusal is worded depends on who was there to ask.
std::string difference(const Step& then, const Step& now) {
  const auto both = [](const std::string& recorded, const std::string& replayed) {
    return fmt::format("  recorded: {}\n  replayed: {}", recorded, replayed);
  };
  if (then.refusal.empty() != now.refusal.empty() || then.status != now.status)
    return both(outcome_of(then), outcome_of(now));
  if (!then.refusal.empty() || then.content == now.content) return "";
  const auto same = std::ranges::mismatch(then.content, now.content).in1;
  const auto at = static_cast<std::size_t>(same - then.content.begin());
  return fmt::format("  in line {} of the result\n{}",
                     std::count(then.content.begin(), same, '\n') + 1,
                     both(line_at(then.content, at), line_at(now.content, at)));
}

class Comparison {
 public:
  Comparison(const Script& script, std::string root, std::string copy)
      : expected_(script.steps), root_(std::move(root)), copy_(std::move(copy)) {}

  void take(const Json& event) {
    if (!problem_.empty()) return;
    if (event["type"] == "notice") warn(event["text"].text());
    if (event.has("error") && (event["type"] == "run.finished" || event["type"] == "reply"))
      problem_ = fmt::format("the replay failed after {} calls: {}", done_, event["error"].text());
    // Hooks and settings still speak of the project.
    const Step* step = steps_.take(as_in_copy(event));
    if (step == nullptr || done_ == expected_.size()) return;
    if (const std::string text = difference(expected_[done_++], *step); !text.empty())
      problem_ = with_path_replaced(fmt::format("call {} differs: {} {}\n{}", done_, step->name,
                                                one_line(step->arguments.dump(), 200), text),
                                    copy_, root_)
                     .text();
  }

  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] std::size_t done() const { return done_; }

 private:
  [[nodiscard]] Json as_in_copy(const Json& event) const {
    return with_path_replaced(with_path_replaced(event, copy_, root_), root_, copy_);
  }

  const std::vector<Step>& expected_;
  std::string root_;
  std::string copy_;
  Steps steps_;
  std::size_t done_ = 0;
  std::string problem_;
};

/// Returns the signal that has cut it short, else 0.
int run_in_copy(const std::string& root, const std::vector<Json>& events, Arguments arguments,
                Exit& exit) {
  Poller poller;
  int signal = 0;
  const SignalWatch signals(poller, {SIGINT, SIGTERM, SIGHUP}, [&](int got) { signal = got; });
  const ScratchFolder scratch("raider-replay");
  const std::string& place = scratch.path();
  const std::string session = events[0]["id"].text();
  const std::string copy = make_copy(root, place, session);
  const Script script = Script::from(events, copy);
  write_atomically(place + "/turns", script.turns);

  arguments.insert(arguments.end(), {"--no-session", "--root", root, "--work-in", copy, "-e",
                                     "replay", "-o", "file=" + place + "/turns"});
  const RpcCommand command(arguments, Keys::from_environment());  // keys stay hidden
  Comparison comparison(script, root, copy);
  ExitStatus status;
  Coprocess driver(poller, command,
                   {.on_record = [&](const Json& event) { comparison.take(event); },
                    .on_malformed = warn,
                    .on_exit = [&](ExitStatus ended) { status = ended; }});
  driver.input().write(script.commands);
  driver.input().close();  // so nobody can be asked
  poller.wait_until(
      [&] { return driver.exited() || signal != 0 || !comparison.problem().empty(); });
  driver.signal(SIGTERM);
  poller.wait_until([&] { return driver.exited(); });

  if (signal != 0) return signal;
  if (!comparison.problem().empty()) throw Error("{}", comparison.problem());
  if (status.code == static_cast<int>(Exit::usage) || status.code == static_cast<int>(Exit::config))
    exit = static_cast<Exit>(status.code);  // it has said why
  else if (!status.ok() || comparison.done() < script.steps.size())
    throw Error("the replay ended after {} of {} calls; raider {}", comparison.done(),
                script.steps.size(), status.text());
  else
    print(fmt::format("{}: {} call{} as recorded\n", one_line(session, 100), comparison.done(),
                      comparison.done() == 1 ? "" : "s"));
  return 0;
}

}  // namespace

Exit replay(const std::string& root, const std::string& id, const Arguments& driver_options) {
  Exit exit = Exit::ok;
  const std::vector<Json> events = read_session(root, id);
  refuse_unless_replayable(events, id);
  if (const int signal = run_in_copy(root, events, driver_options, exit)) die_of(signal);
  return exit;
}

}  // namespace raider
