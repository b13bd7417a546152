#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <utility>

namespace raider {

/// The exit statuses that all programs share.
enum class Exit { ok = 0, failed = 1, usage = 2, config = 3, locked = 4 };

/// A failure to tell the user about: lower case, problem first, subject quoted.
/// A way out goes on a second line that starts with "hint: ".
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  [[nodiscard]] virtual Exit exit() const { return Exit::failed; }
};

template <Exit status>
class ErrorWithExit : public Error {
 public:
  using Error::Error;
  [[nodiscard]] Exit exit() const override { return status; }
};

using UsageError = ErrorWithExit<Exit::usage>;
using ConfigError = ErrorWithExit<Exit::config>;
using LockedError = ErrorWithExit<Exit::locked>;

/// Takes what was being done and adds the reason that errno gives.
class SysError : public Error {
 public:
  template <class... Args>
  explicit SysError(fmt::format_string<Args...> format, Args&&... args)
      : SysError(errno, format, std::forward<Args>(args)...) {}

  template <class... Args>
  SysError(int code, fmt::format_string<Args...> format, Args&&... args)
      : Error("{}: {}", fmt::format(format, std::forward<Args>(args)...), reason(code)),
        code_(code) {}

  [[nodiscard]] int code() const { return code_; }

 private:
  static const char* reason(int code);

  int code_;
};

}  // namespace raider
