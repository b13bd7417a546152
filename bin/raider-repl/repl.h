#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "attention.h"
#include "common/os/error.h"
#include "driver.h"
#include "request.h"
#include "set_up.h"
#include "shell.h"
#include "status.h"
#include "transcript.h"

namespace raider {

struct ReplOptions {
  Keys keys;
  std::string first;
  bool without_color = false;
  bool without_trace = false;
  std::vector<std::string> driver_arguments;
};

/// Hands lines and keys to the driver and its events to the screen, one at a time.
/// repl.cpp has the loop and the events, and repl_input.cpp what lines and keys do.
class Repl {
 public:
  explicit Repl(const ReplOptions& options);

  Exit run();

 private:
  /// What to do with the reply to a command.
  using Then = std::function<void(const Json&)>;

  void converse();
  Exit leave();

  void take_event(const Json& event);
  void greet(const Json& ready);
  void take_question(const Json& event);
  void take_reply(const Json& reply);
  void end_run(const Json& finished);
  void set_up(SetUp steps = {});
  /// Goes on with a new driver, in that session or else in a new one. Ours stays if it fails.
  void replace_driver(const std::string& session);

  void take_line();
  void carry_out(const Request& wanted);
  void run_command(const std::string& line);
  void show_help();
  void edit_memory(const std::string& number);
  void edit_draft();
  void take_key(Key key);
  void take_interrupt(Key key);
  void cancel();
  /// Puts a text into the input, in front of what is being typed.
  void give_back(const std::string& text);
  void complete(const std::string& word, const std::function<void(std::vector<Choice>)>& give);

  /// Sends a command. We are busy until its reply has come.
  void request(Json command, Then then = {});
  /// Sends a command that the person neither waits for nor hears of, even if it fails.
  void inquire(Json command, Then then);
  void refresh_status(const std::function<void()>& then = {});
  /// Asks for the figures of the standing line.
  void refresh_stats();

  [[nodiscard]] bool is_busy() const { return is_running_ || !awaited_.empty(); }
  [[nodiscard]] bool has_line();
  [[nodiscard]] bool is_over();
  [[nodiscard]] std::string prompt() const;
  Console::Scene scene();
  [[nodiscard]] Frame waiting_lines();
  [[nodiscard]] std::string hint();

  const ReplOptions& options_;
  Status status_;
  Console console_;
  Screen& screen_ = console_.screen();
  Input& input_ = console_.input();
  std::unique_ptr<Driver> driver_;
  Transcript transcript_;
  Attention attention_{screen_};
  Shell shell_;
  std::map<std::int64_t, Then> awaited_;
  std::map<std::int64_t, Then> inquiries_;
  std::int64_t last_id_ = 0;
  double requested_at_ = 0;
  std::optional<double> interrupted_at_;
  std::optional<double> escaped_at_;
  /// Lines that wait for the end of the turn, ahead of those that the input still holds.
  std::deque<std::string> queued_;
  bool is_ready_ = false;
  bool has_greeted_ = false;
  bool is_running_ = false;
  /// The run began by itself, and we have not yet said why.
  bool is_unasked_ = false;
  /// The run is being cancelled, or a command waits for it: later lines must not steer it.
  bool holds_lines_ = false;
  bool has_quit_ = false;
  bool wants_to_leave_ = false;
};

/// A second Ctrl-C or Esc counts as such if it comes within this time.
inline constexpr double second_press_seconds = 2;

}  // namespace raider
