#include "common/raider/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "common/os/fd.h"
#include "common/os/signals.h"
#include "common/text/text.h"

namespace raider {
namespace {

// Otherwise the first file that we open would become stdout.
void reserve_standard_descriptors() {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd)
    if (::fcntl(fd, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
}

}  // namespace

int program_main(int argc, char** argv, const std::function<Exit(const Arguments&)>& body) {
  reserve_standard_descriptors();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // if inherited as ignored, exit statuses would be lost
  try {
    return static_cast<int>(body(Arguments(argv + 1, argv + argc)));
  } catch (const SysError& error) {
    if (error.code() == EPIPE) die_of(SIGPIPE);
    warn(error.what());
  } catch (const Error& error) {
    warn(error.what());
    return static_cast<int>(error.exit());
  } catch (const std::bad_alloc&) {
    warn("out of memory");
  } catch (const std::exception& error) {
    warn(error.what());
  }
  return static_cast<int>(Exit::failed);
}

void warn(std::string_view text) noexcept {
  print_aside(fmt::format("{}: {}\n", program_invocation_short_name, plain_text(text)));
}

void print_aside(std::string_view text) noexcept {
  try {
    write_all(STDERR_FILENO, text);
  } catch (const std::exception&) {
    return;  // there is nowhere left to complain
  }
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text); }

std::string version_line() {
  return fmt::format("{} {}\n", program_invocation_short_name, version());
}

std::string_view version() { return RAIDER_VERSION; }

}  // namespace raider
