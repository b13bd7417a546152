#include "repl.h"

#include <algorithm>
#include <csignal>

#include "ask.h"
#include "common/os/clock.h"

namespace raider {
namespace {

using Block = Screen::Block;

/// After a turn this long, the person has probably looked away.
constexpr double long_turn_seconds = 10;

}  // namespace

Repl::Repl(const ReplOptions& options)
    : options_(options),
      console_(!options.without_color, options.keys,
               [this](const std::string& word, const auto& give) { complete(word, give); }),
      driver_(std::make_unique<Driver>(console_.poller(), options.driver_arguments, options.keys)),
      transcript_(screen_, !options.without_trace, console_.has_editor()),
      shell_(console_, options.keys, status_.root) {
  if (!trim(options.first).empty()) queued_.push_back(options.first);
}

Exit Repl::run() {
  try {
    converse();
    screen_.refresh();
  } catch (const Error&) {
    driver_->stop();  // the terminal may be gone, but the session must end in order
    throw;
  }
  return leave();
}

void Repl::converse() {
  const auto has_news = [this] {
    return !driver_->events().empty() || console_.has_key() || has_line() || is_over();
  };
  const auto for_person = [this](const std::function<void()>& act) {
    try {
      act();
    } catch (const Error& error) {
      screen_.complain(error.what(), Tone::red);
    }
  };
  while (true) {
    console_.wait_until(has_news, [this] { return scene(); });
    if (console_.must_leave() || wants_to_leave_) return;
    if (const auto interrupt = console_.take_interrupt())
      take_interrupt(*interrupt);
    else if (const auto key = console_.take_key())
      for_person([&] { take_key(*key); });
    else if (!driver_->events().empty())
      take_event(driver_->take_event());
    else if (is_over())
      return;
    else
      for_person([this] { take_line(); });
  }
}

Exit Repl::leave() {
  std::optional<ExitStatus> own_end = driver_->exit_status();
  input_.pause();
  driver_->stop();
  // It may have been failing just as the input ended. A TERM is ours.
  if (const auto end = driver_->exit_status(); end && !end->ok() && end->signal != SIGTERM)
    own_end = end;
  while (!driver_->events().empty()) transcript_.follow(driver_->take_event());
  if (own_end && (is_ready_ || own_end->signal != 0))
    screen_.complain("raider " + own_end->text(), Tone::red);
  if (!status_.session.empty())
    screen_.print(Block::banner,
                  screen_.terminal().paint(
                      Tone::dim, "to go on: raider session resume " + plain_text(status_.session)) +
                      '\n');
  screen_.end_prompt();
  screen_.refresh();
  if (!own_end) return Exit::ok;
  return own_end->code != 0 ? static_cast<Exit>(own_end->code) : Exit::failed;
}

void Repl::take_event(const Json& event) {
  transcript_.follow(event);
  status_.follow(event);
  const Json type = event["type"];
  if (type == "ready") {
    greet(event);
  } else if (type == "reply") {
    take_reply(event);
  } else if (type == "permission.asked" || type == "question.asked") {
    take_question(event);
  } else if (type == "run.started") {
    is_running_ = true;
    is_unasked_ = awaited_.empty();
    attention_.show("working", status_.root);
  } else if (type == "message" && std::exchange(is_unasked_, false)) {
    transcript_.show_cause(event["content"].text());
  } else if (type == "run.finished") {
    end_run(event);
  }
}

void Repl::greet(const Json& ready) {
  is_ready_ = true;
  status_ = {};
  status_.take_report(ready);
  refresh_stats();
  const Terminal terminal = screen_.terminal();
  attention_.show("", status_.root);
  screen_.print(Block::banner, status_.banner(terminal));
  if (input_.is_person())
    screen_.print(Block::banner,
                  paragraph("/help lists the commands · Ctrl-D leaves", terminal, Tone::dim));
  transcript_.show_recent(ready["recent"], console_.prompt("", Tone::dim));
  screen_.print(Block::trace, task_list(status_.todos, terminal));
  if (std::exchange(has_greeted_, true) || !input_.is_person()) return;

  const auto set_up_if_needed = [this] {
    if (status_.needs_setup) set_up();
  };
  if (status_.untrusted.empty()) return set_up_if_needed();
  const auto answer = ask(Question::about_trust(status_.untrusted), console_, *driver_);
  if (!answer || (*answer)["answer"] != "once") return set_up_if_needed();
  request(record("trust"), [=, this](const Json&) { refresh_status(set_up_if_needed); });
}

void Repl::take_question(const Json& event) {
  if (input_.is_person()) attention_.call("needs you", status_.root);
  if (const auto answer = ask(Question(event), console_, *driver_)) driver_->send(*answer);
  attention_.show(is_running_ ? "working" : "", status_.root);
}

void Repl::take_reply(const Json& reply) {
  const std::int64_t id = reply["id"].integer();
  if (const auto inquiry = inquiries_.extract(id)) return inquiry.mapped()(reply);
  if (reply.has("error")) screen_.complain(reply["error"].text(), Tone::red);
  const auto awaited = awaited_.extract(id);
  if (awaited && awaited.mapped() && !reply.has("error")) awaited.mapped()(reply);
}

void Repl::end_run(const Json& finished) {
  is_running_ = holds_lines_ = false;
  const bool is_news = finished["elapsed"].number() >= long_turn_seconds &&
                       finished["status"] != "cancelled" && queued_.empty();
  if (is_news && input_.is_person())
    attention_.call(finished["status"] == "completed" ? "done" : "failed", status_.root);
  else
    attention_.show("", status_.root);
}

void Repl::set_up(SetUp steps) {
  request(steps.command(), [this, steps](const Json& reply) mutable {
    if (reply.has("missing") && steps.ask(reply, console_)) return set_up(steps);
    if (reply.has("missing")) return screen_.complain("nothing was saved; /setup starts again");
    transcript_.show_report(reply);
    replace_driver("");
  });
}

void Repl::replace_driver(const std::string& session) {
  std::vector<std::string> arguments = options_.driver_arguments;
  std::erase_if(arguments, [](const std::string& word) {
    return word == "--continue" || word.starts_with("--session=");
  });
  if (!session.empty()) arguments.insert(arguments.begin(), "--session=" + session);
  auto next = std::make_unique<Driver>(console_.poller(), arguments, options_.keys);
  const auto is_ready = [&] {
    return std::ranges::any_of(next->events(),
                               [](const Json& one) { return one["type"] == "ready"; });
  };
  console_.wait_until([&] { return is_ready() || next->exit_status(); },
                      [this] { return scene(); });
  if (is_ready()) {
    std::swap(next, driver_);
    is_ready_ = is_running_ = holds_lines_ = false;
    awaited_.clear();
    for (const auto& [id, then] : std::exchange(inquiries_, {})) then({});
  }
  next->stop();
  while (!next->events().empty()) transcript_.follow(next->take_event());
}

void Repl::request(Json command, Then then) {
  if (awaited_.empty()) requested_at_ = steady_seconds();
  awaited_.emplace(++last_id_, std::move(then));
  driver_->send(command.set("id", last_id_));
}

void Repl::inquire(Json command, Then then) {
  inquiries_.emplace(++last_id_, std::move(then));
  driver_->send(command.set("id", last_id_));
}

void Repl::refresh_status(const std::function<void()>& then) {
  request(record("status"), [this, then](const Json& reply) {
    status_.take_report(reply);
    refresh_stats();
    if (then) then();
  });
}

void Repl::refresh_stats() {
  if (console_.has_editor())
    inquire(record("stats"), [this](const Json& reply) { status_.take_stats(reply); });
}

/// A pipe's next line waits for the end of the turn; a person's steers it.
bool Repl::has_line() {
  if (!is_ready_) return false;
  if (!is_busy() && !queued_.empty()) return true;
  const bool may_take = !is_busy() || (input_.is_person() && is_running_ && !holds_lines_);
  return may_take && !has_quit_ && input_.has_line();
}

bool Repl::is_over() {
  if (driver_->exit_status() || wants_to_leave_) return true;
  return is_ready_ && !is_busy() && (has_quit_ || input_.has_ended()) && !has_line();
}

std::string Repl::prompt() const {
  return console_.prompt(status_.mode == "default" ? "" : status_.mode, Tone::cyan);
}

Console::Scene Repl::scene() {
  if (!is_ready_) return {};
  const Terminal terminal = screen_.terminal();
  Console::Scene scene{
      .activity = transcript_.activity(), .prompt = prompt(), .is_busy = is_busy(), .hint = hint()};
  if (is_busy() && !is_running_)
    scene.activity.add('\n' + spinner("working", requested_at_, terminal), terminal);
  if (!console_.has_editor()) return scene;
  scene.activity.add(waiting_lines());
  scene.below.add(status_.line(terminal), terminal);
  return scene;
}

Frame Repl::waiting_lines() {
  constexpr std::size_t most = 5;
  const Terminal terminal = screen_.terminal();
  const std::size_t count = is_busy() ? queued_.size() + input_.lines().size() : 0;
  Frame frame;
  for (std::size_t i = 0; i < std::min(count, most); ++i) {
    const std::string& line = i < queued_.size() ? queued_[i] : input_.lines()[i - queued_.size()];
    frame.add(terminal.paint(Tone::dim, "  queued: ") +
                  fit_line(line, std::max<std::size_t>(terminal.room(), 10) - 10),
              terminal);
  }
  if (count > most)
    frame.add(terminal.paint(Tone::dim, fmt::format("  and {} more", count - most)), terminal);
  return frame;
}

std::string Repl::hint() {
  const auto is_recent = [](const std::optional<double>& time) {
    return time && steady_seconds() - *time < second_press_seconds;
  };
  if (is_recent(interrupted_at_)) return "Ctrl-C again leaves raider";
  if (is_recent(escaped_at_)) return "Esc again goes back to an earlier prompt";
  if (input_.is_person() && (has_quit_ || input_.has_ended())) return "leaving after this turn";
  if (is_running_ && !input_.draft().empty()) return "Enter steers · Tab queues · Esc cancels";
  return "";
}

}  // namespace raider
