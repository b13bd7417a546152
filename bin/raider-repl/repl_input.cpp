// What the lines that the person enters, and the keys that they press, make the REPL do.
#include <utility>

#include "clipboard.h"
#include "common/os/clock.h"
#include "menu.h"
#include "repl.h"

namespace raider {
namespace {

using Block = Screen::Block;
using Kind = Request::Kind;

constexpr std::string_view keys_help = R"(
!CMD, ?CMD  run a shell command; ? shows the model its output
@PATH       attach a file; Tab completes it from any part
Enter       send; while the model works, steer it
Tab         while the model works, queue the line for later
Alt-Enter   start a new line; so does \ before Enter
Esc         cancel the turn; twice: go back to a prompt
Shift-Tab   switch to the next permission mode
Ctrl-G      write the prompt in your editor
Ctrl-O      show what was folded last
Ctrl-C      cancel the turn or clear the line; twice: leave
Ctrl-D      leave
)";

bool is_second_press(std::optional<double>& last) {
  const double now = steady_seconds();
  const std::optional<double> before = std::exchange(last, now);
  return before && now - *before < second_press_seconds;
}

Json message(const char* type, const std::string& content) {
  return record(type, {{"content", content}, {"literal", true}, {"previews", true}});
}

}  // namespace

void Repl::take_line() {
  interrupted_at_.reset();
  escaped_at_.reset();
  const bool is_queued = !is_busy() && !queued_.empty();
  const std::string line = is_queued ? queued_.front() : input_.take_line();
  if (is_queued) queued_.pop_front();
  const Request wanted = Request::parse(line);
  if (wanted.kind == Kind::follow_up) {
    if (!wanted.text.empty()) return queued_.push_back(wanted.text);
    return screen_.complain("usage: /queue LINE", Tone::red);
  }
  if (is_running_ && (wanted.kind == Kind::command || wanted.kind == Kind::set_up)) {
    holds_lines_ = true;
    return queued_.push_back(line);
  }
  console_.echo(prompt(), line);
  if (!is_running_) attention_.show("", status_.root);
  if (wanted.kind == Kind::quit && is_queued) queued_.clear();
  carry_out(wanted);
}

void Repl::carry_out(const Request& wanted) {
  switch (wanted.kind) {
    case Kind::prompt: {
      Json command = message(is_running_ ? "steer" : "prompt", wanted.text);
      return request(command.set("mentions", true));
    }
    case Kind::command: return run_command(wanted.text);
    case Kind::shell: return shell_.run(wanted.text);
    case Kind::shell_shown:
      if (const auto report = shell_.run_for_model(wanted.text))
        request(message("prompt", *report));
      return;
    case Kind::edit_memory: return edit_memory(wanted.text);
    case Kind::edit_draft: return edit_draft();
    case Kind::expand: return transcript_.expand();
    case Kind::copy:
      if (transcript_.last_answer().empty()) throw Error("there is no answer to copy yet");
      return screen_.print(
          Block::text, paragraph(copy_to_clipboard(plain_text(transcript_.last_answer()), screen_),
                                 screen_.terminal(), Tone::dim));
    case Kind::set_up:
      if (!input_.is_person()) throw Error("'/setup' needs a terminal");
      return set_up();
    case Kind::quit: has_quit_ = true; return;
    case Kind::follow_up: return;
  }
}

void Repl::run_command(const std::string& line) {
  request(record("prompt", {{"content", line}, {"previews", true}}),
          [this, line](const Json& reply) {
            if (reply.has("menu") && input_.is_person()) {
              if (const auto chosen = pick(Menu::from(reply["menu"]), console_))
                run_command(*chosen);
              return;
            }
            transcript_.show_report(reply);
            if (line == "/help") show_help();
            if (reply.has("resume")) return replace_driver(reply["resume"].text());
            if (reply.has("draft")) give_back(plain_text(reply["draft"].text()));
            // It may have changed the model, the commands or the instruction files.
            refresh_status();
          });
}

void Repl::show_help() {
  for (const Choice& command : own_commands())
    screen_.print(Block::text, fmt::format("{:<26} {}\n", command.label, command.detail));
  screen_.print(Block::text, keys_help);
}

void Repl::edit_memory(const std::string& number) {
  const auto index = static_cast<std::size_t>(*parse_integer(number)) - 1;
  if (index >= status_.memory_files.size())
    throw Error("there is no instruction file '{}'\nhint: /memory lists them", number);
  if (shell_.edit(status_.memory_files[index])) run_command("/reload");
}

/// Where the input cannot be filled in, what was saved is sent.
void Repl::edit_draft() {
  const auto text = shell_.edit_text(std::string(input_.draft()));
  if (text && console_.has_editor())
    input_.set_draft(*text);
  else if (text && !trim(*text).empty())
    queued_.push_back(*text);
}

void Repl::take_key(Key key) {
  if (key == Key::next_mode) driver_->send(record("next_mode"));
  if (key == Key::edit_draft) edit_draft();
  if (key == Key::expand) transcript_.expand();
}

void Repl::take_interrupt(Key key) {
  if (key == Key::interrupt) wants_to_leave_ = is_second_press(interrupted_at_) || !is_ready_;
  if (is_busy()) return cancel();
  if (key != Key::escape || !is_ready_ || !is_second_press(escaped_at_)) return;
  escaped_at_.reset();
  run_command("/rewind");
}

/// What was queued was meant to follow a turn that went well, so the person gets it back.
void Repl::cancel() {
  driver_->send(record("cancel"));
  holds_lines_ = is_running_;
  if (!console_.has_editor() || queued_.empty()) return;
  give_back(join({queued_.begin(), queued_.end()}, "\n"));
  queued_.clear();
}

void Repl::give_back(const std::string& text) {
  if (!console_.has_editor()) return screen_.print(Block::text, "The prompt was: " + text + '\n');
  const std::string typed(input_.draft());
  input_.set_draft(typed.empty() ? text : text + '\n' + typed);
}

void Repl::complete(const std::string& word, const std::function<void(std::vector<Choice>)>& give) {
  if (word.starts_with('/')) return give(status_.commands_like(word));
  inquire(record("files", {{"query", word.substr(1)}}), [give](const Json& reply) {
    std::vector<Choice> found;
    for (const std::string& path : reply["files"].strings()) {
      const bool needs_quotes = path.find_first_of(" \"'\\") != std::string::npos;
      if (plain_text(path) == path && !contains(path, "\n"))
        found.push_back({path, "", '@' + (needs_quotes ? Json(path).dump() : path)});
    }
    give(std::move(found));
  });
}

}  // namespace raider
