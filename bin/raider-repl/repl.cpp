#include "repl.h"

#include <csignal>

#include "ask.h"
#include "common/os/clock.h"
#include "request.h"

namespace raider {
namespace {

using Block = Screen::Block;

constexpr double second_interrupt_seconds = 2;

constexpr std::string_view own_help = R"(!CMD        run a shell command
?CMD        run one, and send its output to the model
Tab         complete a /command or an @path
Alt-Enter   start a new line; so does \ before Enter
Ctrl-C      cancel the turn or clear the line; twice: leave
Ctrl-D      leave; so does /quit
A line that you send while the model works steers it.
)";

}  // namespace

Repl::Repl(const ReplOptions& options)
    : console_(!options.without_color, options.keys,
               [this](std::string_view before) { return status_.complete(before); }),
      driver_(console_.poller(), options.driver_arguments, options.keys),
      transcript_(screen_, !options.without_trace),
      shell_(console_, options.keys, status_.root) {
  if (!trim(options.first).empty()) first_ = options.first;
}

Exit Repl::run() {
  try {
    converse();
    screen_.refresh();
  } catch (const Error&) {
    driver_.stop();  // the terminal may be gone, but the session must end in order
    throw;
  }
  return leave();
}

void Repl::converse() {
  const auto has_news = [this] { return !driver_.events().empty() || has_line() || is_over(); };
  while (true) {
    console_.wait_until(has_news, [this] { return scene(); });
    if (console_.must_leave() || wants_to_leave_) return;
    if (console_.take_interrupt())
      take_interrupt();
    else if (!driver_.events().empty())
      take_event(driver_.take_event());
    else if (is_over())
      return;
    else
      take_line(first_ ? *std::exchange(first_, std::nullopt) : console_.input().take_line());
  }
}

Exit Repl::leave() {
  std::optional<ExitStatus> own_end = driver_.exit_status();
  console_.input().pause();
  driver_.stop();
  // It may have been failing just as the input ended. A TERM is ours.
  if (const auto end = driver_.exit_status(); end && !end->ok() && end->signal != SIGTERM)
    own_end = end;
  while (!driver_.events().empty()) transcript_.follow(driver_.take_event());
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

void Repl::greet() {
  is_ready_ = true;
  const Terminal terminal = screen_.terminal();
  screen_.print(Block::banner, status_.banner(terminal));
  if (console_.input().is_person())
    screen_.print(Block::banner,
                  paragraph("/help lists the commands · Ctrl-D leaves", terminal, Tone::dim));
  screen_.print(Block::trace, task_list(status_.todos, terminal));
  if (status_.untrusted.empty() || !console_.input().is_person()) return;
  const auto answer = ask(Question::about_trust(status_.untrusted), console_, driver_);
  if (answer && (*answer)["answer"] == "once") {
    request(record("trust"));
    request(record("status"), [this](const Json& reply) { status_ = Status::from(reply); });
  }
}

void Repl::take_event(const Json& event) {
  transcript_.follow(event);
  const Json type = event["type"];
  if (type == "ready") {
    status_ = Status::from(event);
    greet();
  } else if (type == "reply") {
    take_reply(event);
  } else if (type == "permission.asked" || type == "question.asked") {
    if (const auto answer = ask(Question(event), console_, driver_)) driver_.send(*answer);
  } else if (type == "run.started") {
    is_running_ = true;
    is_unasked_ = awaited_.empty();
    status_.session = event["session"].text();
  } else if (type == "message" && std::exchange(is_unasked_, false)) {
    transcript_.show_cause(event["content"].text());
  } else if (type == "run.finished") {
    is_running_ = holds_lines_ = false;
  } else if (type == "permission.mode") {
    status_.mode = event["to"].text();
  }
}

void Repl::take_reply(const Json& reply) {
  if (reply.has("error")) screen_.complain(reply["error"].text(), Tone::red);
  if (const Json text = reply["text"]; !text.text().empty())
    screen_.print(Block::text, plain_text(text.text()) + '\n');
  const auto awaited = awaited_.extract(reply["id"].integer());
  if (awaited && awaited.mapped() && !reply.has("error")) awaited.mapped()(reply);
}

void Repl::take_line(const std::string& line) {
  interrupted_at_.reset();
  console_.echo(prompt(), line);
  const auto [kind, text] = Request::parse(line);
  const auto literally = [](const char* type, const std::string& content) {
    return record(type, {{"content", content}, {"literal", true}});
  };
  try {
    if (kind == Request::Kind::quit) has_quit_ = true;
    if (kind == Request::Kind::command) run_command(text);
    if (kind == Request::Kind::edit_memory) edit_memory(text);
    if (kind == Request::Kind::shell) shell_.run(text);
    if (kind == Request::Kind::shell_shown)
      if (const auto report = shell_.run_for_model(text)) request(literally("prompt", *report));
    if (kind == Request::Kind::prompt) request(literally(is_running_ ? "steer" : "prompt", text));
  } catch (const Error& error) {
    screen_.complain(error.what(), Tone::red);
  }
}

void Repl::take_interrupt() {
  const double now = steady_seconds();
  wants_to_leave_ =
      !is_ready_ || (interrupted_at_ && now - *interrupted_at_ < second_interrupt_seconds);
  interrupted_at_ = now;
  holds_lines_ = is_running_;
  if (is_busy()) driver_.send(record("cancel"));
}

void Repl::request(Json command, Then then) {
  if (awaited_.empty()) requested_at_ = steady_seconds();
  awaited_.emplace(++last_id_, std::move(then));
  driver_.send(command.set("id", last_id_));
}

void Repl::run_command(const std::string& line) {
  holds_lines_ = is_running_;
  request(record("prompt", {{"content", line}}), [this, line](const Json&) {
    if (line == "/help") screen_.print(Block::trace, own_help);
    // It may have changed the model, the commands or the instruction files.
    request(record("status"), [this](const Json& reply) { status_ = Status::from(reply); });
  });
}

void Repl::edit_memory(const std::string& number) {
  const auto index = static_cast<std::size_t>(*parse_integer(number)) - 1;
  if (index >= status_.memory_files.size())
    throw Error("there is no instruction file '{}'\nhint: /memory lists them", number);
  if (shell_.edit(status_.memory_files[index])) run_command("/reload");
}

/// A pipe's next line waits for the end of the turn; a person's steers it.
bool Repl::has_line() {
  const Input& input = console_.input();
  const bool may_take =
      is_ready_ && (!is_busy() || (input.is_person() && is_running_ && !holds_lines_));
  return may_take && !has_quit_ && (first_ || input.has_line());
}

bool Repl::is_over() {
  if (driver_.exit_status() || wants_to_leave_) return true;
  return is_ready_ && !is_busy() && (has_quit_ || console_.input().has_ended()) && !has_line();
}

std::string Repl::prompt() const {
  return console_.prompt(status_.mode == "default" ? "" : status_.mode, Tone::cyan);
}

Console::Scene Repl::scene() {
  if (!is_ready_) return {};
  Console::Scene scene{
      .activity = transcript_.activity(), .prompt = prompt(), .is_busy = is_busy()};
  if (is_busy() && !is_running_) {
    const Terminal terminal = screen_.terminal();
    scene.activity.add('\n' + spinner("working", requested_at_, terminal), terminal);
  }
  const Input& input = console_.input();
  if (input.is_person() && is_running_ && input.has_line())
    scene.hint = "what you entered waits for the end of the turn";
  if (input.is_person() && (has_quit_ || input.has_ended())) scene.hint = "leaving after this turn";
  if (interrupted_at_ && steady_seconds() - *interrupted_at_ < second_interrupt_seconds)
    scene.hint = "Ctrl-C again leaves raider";
  return scene;
}

}  // namespace raider
