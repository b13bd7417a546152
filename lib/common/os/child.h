#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/os/fd.h"

namespace raider {

/// The kernel's limit for one argument of a program, and for one NAME=VALUE.
inline constexpr std::size_t max_argument_size = (128 * 1024) - 1;

enum class Group {
  ours,
  own,      ///< out of the reach of Ctrl-C
  session,  ///< its own, and no controlling terminal
};

struct Command {
  /// A first word without a slash is looked up in PATH.
  std::vector<std::string> argv;
  /// The child starts in this directory, or in ours if it is empty.
  std::string directory;
  /// Changes to our environment; an empty optional removes the variable.
  std::map<std::string, std::optional<std::string>> environment;
  /// The child's descriptor to ours. Those of 0, 1 and 2 that are not named are inherited.
  std::map<int, int> descriptors;
  Group group = Group::own;
  /// Starts it with INT, TERM and HUP blocked: for a stage that must outlast them.
  bool blocks_signals = false;
};

struct ExitStatus {
  int code = 0;
  int signal = 0;

  [[nodiscard]] bool ok() const { return code == 0 && signal == 0; }
  /// Returns the status as a shell reports it.
  [[nodiscard]] int shell_code() const { return signal != 0 ? 128 + signal : code; }
  /// Returns words such as "exited with status 3" or "was killed by SIGSEGV".
  [[nodiscard]] std::string text() const;
};

/// A running program. Destroying a Child that was not waited for kills it, with its process
/// group if it has its own, and reaps it.
class Child {
 public:
  /// Throws SysError if the program cannot start. No shell is involved.
  static Child spawn(const Command& command);

  Child(Child&& other) noexcept;
  Child& operator=(Child&&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }
  /// Becomes readable when it has exited, for Poller::on_readable.
  [[nodiscard]] int exit_fd();
  /// Signals the child, or its process group if it has its own. Does nothing once it was waited
  /// for.
  void signal(int number) const;
  /// Blocks until exit. Drain its output first: a full pipe stalls it.
  ExitStatus wait();

 private:
  Child(pid_t pid, bool leads_group) : pid_(pid), leads_group_(leads_group) {}

  pid_t pid_;
  bool leads_group_;
  Fd exit_fd_;
  std::optional<ExitStatus> status_;
};

/// Returns the path of the first program `name` in `folders`. A relative folder starts at
/// `directory`, or at the current directory if that is empty.
std::optional<std::string> find_executable(const std::string& name,
                                           const std::vector<std::string>& folders,
                                           const std::string& directory = "");

/// Replaces this process with a program.
[[noreturn]] void exec(const std::vector<std::string>& argv);
/// Replaces this process with a command. Its descriptors must not overlap.
[[noreturn]] void exec(const Command& command);

}  // namespace raider
