#include "common/os/child.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
#include <csignal>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/signals.h"

namespace raider {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    if (text.find('\0') != std::string::npos) throw Error("a command cannot hold a NUL byte");
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!command.environment.contains(std::string(text.substr(0, text.find('=')))))
      entries.emplace_back(text);
  }
  for (const auto& [name, value] : command.environment)
    if (value && entries.emplace_back(name + '=' + *value).size() > max_argument_size)
      throw Error("cannot start '{}': the variable '{}' has 128 KiB or more", command.argv[0],
                  name);
  return entries;
}

/// Boost's own search would prefer a `./git` of the project to the one in PATH.
std::string program_of(const Command& command) {
  const std::string& name = command.argv.at(0);
  if (contains(name, "/")) return name;
  const auto folders = split(get_env("PATH").value_or("/bin:/usr/bin"), ':');
  if (const auto path = find_executable(name, folders, command.directory)) return *path;
  throw SysError(ENOENT, "cannot start '{}'", name);
}

/// Fails where `theirs` lies beyond the limit of open files.
bool pass_descriptor(int ours, int theirs) {
  return (theirs == ours ? ::fcntl(ours, F_SETFD, 0) : ::dup2(ours, theirs)) >= 0;
}

/// Tells Boost.Process what to start. The child of a vfork shares our memory, so it allocates
/// nothing, and all signals stay blocked until it has dropped our handlers.
class Launch : public boost::process::extend::handler {
 public:
  explicit Launch(const Command& command)
      : command_(command),
        argv_(pointers_to(command.argv)),
        variables_(environment_of(command)),
        environment_(pointers_to(variables_)),
        program_(program_of(command)),
        descriptors_(command.descriptors) {
    // An earlier dup2 would overwrite a source that is itself a target.
    for (auto& [theirs, ours] : descriptors_)
      if (ours < theirs && descriptors_.contains(ours))
        ours = moved_.emplace_back(::fcntl(ours, F_DUPFD_CLOEXEC, descriptors_.rbegin()->first + 1))
                   .get();
  }

  void on_setup(auto& executor) {
    executor.exe = program_.c_str();
    executor.cmd_line = argv_.data();
    executor.env = environment_.data();
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, &our_mask_);
  }
  void on_exec_setup(auto& /*executor*/) {
    error = prepare_child();
    if (error != 0) ::_exit(EXIT_FAILURE);
  }
  void on_exec_error(auto& /*executor*/, const std::error_code& code) { error = code.value(); }
  void on_fork_error(auto& executor, const std::error_code& code) {
    error = code.value();
    on_success(executor);
  }
  void on_success(auto& /*executor*/) { ::sigprocmask(SIG_SETMASK, &our_mask_, nullptr); }

  int error = 0;

 private:
  [[nodiscard]] int prepare_child() const {
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    if (command_.group == Group::own && ::setpgid(0, 0) != 0) return errno;
    if (command_.group == Group::session && ::setsid() < 0) return errno;
    for (const auto& [theirs, ours] : descriptors_)
      if (!pass_descriptor(ours, theirs)) return EMFILE;
    if (!command_.directory.empty() && ::chdir(command_.directory.c_str()) != 0) return errno;
    sigset_t blocked;
    ::sigemptyset(&blocked);
    if (command_.blocks_signals)
      for (const int signal : {SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&blocked, signal);
    return ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
  }

  const Command& command_;
  std::vector<char*> argv_;
  std::vector<std::string> variables_;
  std::vector<char*> environment_;
  std::string program_;
  std::map<int, int> descriptors_;
  std::vector<Fd> moved_;
  sigset_t our_mask_{};
};

}  // namespace

std::string ExitStatus::text() const {
  if (signal != 0) return "was killed by SIG" + signal_name(signal);
  return fmt::format("exited with status {}", code);
}

Child Child::spawn(const Command& command) {
  namespace process = boost::process;
  Launch launch(command);
  process::child started(launch, process::posix::use_vfork, process::ignore_error);
  started.detach();  // we wait by a pidfd, and kill whole groups
  if (launch.error == 0) return {started.id(), command.group != Group::ours};
  if (started.valid()) Child(started.id(), false).wait();
  throw SysError(launch.error, "cannot start '{}'", command.argv[0]);
}

Child::Child(Child&& other) noexcept
    : pid_(other.pid_),
      leads_group_(other.leads_group_),
      exit_fd_(std::move(other.exit_fd_)),
      status_(std::exchange(other.status_, ExitStatus{})) {}

Child::~Child() {
  signal(SIGKILL);
  wait();
}

int Child::exit_fd() {
  if (!exit_fd_) exit_fd_ = Fd(static_cast<int>(::syscall(SYS_pidfd_open, pid_, 0)));
  if (!exit_fd_) throw SysError("cannot watch process {}", pid_);
  return exit_fd_.get();
}

void Child::signal(int number) const {
  if (!status_) ::kill(leads_group_ ? -pid_ : pid_, number);
}

ExitStatus Child::wait() {
  if (!status_) {
    int raw = 0;
    while (::waitpid(pid_, &raw, 0) < 0 && errno == EINTR) {
    }
    status_ = WIFSIGNALED(raw) ? ExitStatus{.signal = WTERMSIG(raw)}
                               : ExitStatus{.code = WEXITSTATUS(raw)};
  }
  return *status_;
}

void exec(const Command& command) {
  for (const auto& [name, value] : command.environment)
    value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
  for (const auto& [theirs, ours] : command.descriptors)
    if (!pass_descriptor(ours, theirs))
      throw SysError(EMFILE, "cannot start '{}'", command.argv[0]);
  exec(command.argv);
}

void exec(const std::vector<std::string>& argv) {
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
  ::execvp(argv.at(0).c_str(), pointers_to(argv).data());
  throw SysError("cannot start '{}'", argv[0]);
}

std::optional<std::string> find_executable(const std::string& name,
                                           const std::vector<std::string>& folders,
                                           const std::string& directory) {
  for (const std::string& folder : folders) {
    std::string path = join_path(folder, name);
    if (is_executable(directory.empty() ? path : join_path(directory, path))) return path;
  }
  return std::nullopt;
}

}  // namespace raider
