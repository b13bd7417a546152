#include "common/os/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/os/error.h"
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

class FileActions {
 public:
  explicit FileActions(const Command& command) {
    for (const auto& [theirs, ours] : command.descriptors) {
      // An earlier dup2 would overwrite a source that is itself a target.
      const bool is_target = ours < theirs && command.descriptors.contains(ours);
      const int beyond = command.descriptors.rbegin()->first + 1;
      if (is_target) moved_.emplace_back(::fcntl(ours, F_DUPFD_CLOEXEC, beyond));
      sources_.emplace_back(is_target ? moved_.back().get() : ours, theirs);
    }
    ::posix_spawn_file_actions_init(&actions_);
    for (const auto& [source, target] : sources_)
      if (::posix_spawn_file_actions_adddup2(&actions_, source, target) != 0) error_ = EMFILE;
    if (!command.directory.empty())
      ::posix_spawn_file_actions_addchdir_np(&actions_, command.directory.c_str());
  }
  FileActions(const FileActions&) = delete;
  FileActions& operator=(const FileActions&) = delete;
  ~FileActions() { ::posix_spawn_file_actions_destroy(&actions_); }

  [[nodiscard]] const posix_spawn_file_actions_t* get() const { return &actions_; }
  /// Not 0 if a descriptor lies beyond the limit of open files.
  [[nodiscard]] int error() const { return error_; }

 private:
  std::vector<Fd> moved_;
  std::vector<std::pair<int, int>> sources_;
  posix_spawn_file_actions_t actions_{};
  int error_ = 0;
};

posix_spawnattr_t attributes_of(const Command& command) {
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  if (command.blocks_signals)
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&signals, signal);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  int flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
  if (command.group == Group::own) flags |= POSIX_SPAWN_SETPGROUP;
  if (command.group == Group::session) flags |= POSIX_SPAWN_SETSID;
  ::posix_spawnattr_setflags(&attributes, static_cast<short>(flags));
  return attributes;
}

}  // namespace

std::string ExitStatus::text() const {
  if (signal != 0) return "was killed by SIG" + signal_name(signal);
  return fmt::format("exited with status {}", code);
}

Child Child::spawn(const Command& command) {
  const FileActions actions(command);
  if (actions.error() != 0) throw SysError(actions.error(), "cannot start '{}'", command.argv[0]);
  const posix_spawnattr_t attributes = attributes_of(command);
  const std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> argv = pointers_to(command.argv);
  pid_t pid = 0;
  const int error = ::posix_spawnp(&pid, command.argv.at(0).c_str(), actions.get(), &attributes,
                                   argv.data(), pointers_to(environment).data());
  if (error != 0) throw SysError(error, "cannot start '{}'", command.argv[0]);
  return {pid, command.group != Group::ours};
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
    if ((theirs == ours ? ::fcntl(ours, F_SETFD, 0) : ::dup2(ours, theirs)) < 0)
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

}  // namespace raider
