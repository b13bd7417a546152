#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace raider {

/// A program that takes much memory or time, such as a test suite.
struct Heavy {
  /// Messages call the command by this label, such as "make test".
  std::string label;
  /// Another agent is refused like the others, but it mostly waits, and so takes no slot.
  bool holds_slot = true;
};

/// Judges the words of one simple command, or the arguments of a process.
std::optional<Heavy> heavy_program(std::span<const std::string> words);

/// The first heavy part of a command line. A best guess: the guard protects from accidents only.
std::optional<Heavy> heavy_command(std::string_view line);

}  // namespace raider
