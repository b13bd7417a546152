#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/os/error.h"
#include "driver.h"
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

/// Hands lines to the driver and its events to the screen, one at a time.
class Repl {
 public:
  explicit Repl(const ReplOptions& options);

  Exit run();

 private:
  /// What to do with the reply to a command.
  using Then = std::function<void(const Json&)>;

  void greet();
  void converse();
  Exit leave();

  void take_event(const Json& event);
  void take_reply(const Json& reply);
  void take_line(const std::string& line);
  void take_interrupt();

  void request(Json command, Then then = {});
  void run_command(const std::string& line);
  void edit_memory(const std::string& number);

  [[nodiscard]] bool is_busy() const { return is_running_ || !awaited_.empty(); }
  [[nodiscard]] bool has_line();
  [[nodiscard]] bool is_over();
  [[nodiscard]] std::string prompt() const;
  Console::Scene scene();

  Status status_;
  Console console_;
  Screen& screen_ = console_.screen();
  Driver driver_;
  Transcript transcript_;
  Shell shell_;
  std::map<std::int64_t, Then> awaited_;
  std::int64_t last_id_ = 0;
  double requested_at_ = 0;
  std::optional<double> interrupted_at_;
  std::optional<std::string> first_;
  bool is_ready_ = false;
  bool is_running_ = false;
  /// The run began by itself, and we have not yet said why.
  bool is_unasked_ = false;
  /// The run is being cancelled, or a command waits for it: later lines must not steer it.
  bool holds_lines_ = false;
  bool has_quit_ = false;
  bool wants_to_leave_ = false;
};

}  // namespace raider
