#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/os/error.h"

namespace raider {

using Arguments = std::vector<std::string>;

/// The frame of every program: runs `body` on the arguments after the program's name, and turns
/// an exception into one stderr line and an exit status.
///
/// SIGPIPE is ignored meanwhile, so that destructors run. A write to a closed pipe that nobody
/// handles then ends the program quietly, by that signal.
int program_main(int argc, char** argv, const std::function<Exit(const Arguments&)>& body);

/// Writes "PROGRAM: text" to stderr, without control codes. Never throws.
void warn(std::string_view text) noexcept;

/// Writes to stderr as it is. That stderr is closed or full ends nothing.
void print_aside(std::string_view text) noexcept;

/// Writes to stdout, unbuffered.
void print(std::string_view text);

/// "PROGRAM VERSION", as --version prints it.
std::string version_line();
std::string_view version();

}  // namespace raider
