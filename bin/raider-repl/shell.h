#pragma once

#include <optional>
#include <string>

#include "common/raider/keys.h"
#include "console.h"

namespace raider {

/// The user's own commands. They run in the root, with the environment that raider was given.
class Shell {
 public:
  Shell(Console& console, const Keys& keys, const std::string& root)
      : console_(console), keys_(keys), root_(root) {}

  /// !CMD: on the terminal.
  void run(const std::string& line);
  /// ?CMD: gives the prompt that tells the model of it; none after Ctrl-C.
  std::optional<std::string> run_for_model(const std::string& line);
  /// Opens $VISUAL or $EDITOR, and returns whether that went well.
  bool edit(const std::string& path);
  /// Opens a text in $VISUAL or $EDITOR, and returns it as it was saved.
  std::optional<std::string> edit_text(const std::string& text);

 private:
  [[nodiscard]] Command command_for(std::vector<std::string> argv) const;
  ExitStatus run_on_terminal(std::vector<std::string> argv);
  void report(const ExitStatus& status);

  Console& console_;
  const Keys& keys_;
  const std::string& root_;
};

}  // namespace raider
