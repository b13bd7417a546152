#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/os/child.h"
#include "common/raider/secret_variables.h"

namespace raider {

/// The secrets of this process, by owner: an engine's name, "brave", "serper" or "google".
///
/// Keys travel between our programs as one JSON object on the descriptor that $RAIDER_KEYS_FD
/// names, never in arguments or the environment.
class Keys {
 public:
  static constexpr std::string_view marker = "[redacted key]";

  /// The owner of a key from -k on its way through the REPL, before the engine is known.
  static constexpr const char* command_line = "command-line";

  /// Takes those of $RAIDER_KEYS_FD and of the OWNER_API_KEY variables, and notes the secrets of
  /// all other variables.
  static Keys from_environment();
  /// The variable that holds this owner's key; empty if it has none.
  static std::string variable_of(std::string_view owner);

  /// Whether a variable of this name holds a key, whoever's.
  static bool is_key_variable(std::string_view variable);

  /// Empty if there is none.
  [[nodiscard]] std::string get(const std::string& owner) const;
  /// A key that this replaces stays a secret.
  void set(const std::string& owner, std::string_view key);
  /// Adds a value to hide, which nobody is handed.
  void add_secret(std::string_view secret);
  /// If this variable holds a secret, that is redacted like a key, but commands still get it.
  void note_variable(std::string_view name, std::string_view value);
  /// Whether the text holds a key, as opposed to such a secret.
  [[nodiscard]] bool has_key_in(std::string_view text) const;

  /// Erases from the environment, also as /proc shows it, every *_API_KEY and whatever other
  /// variable holds a key.
  void wipe_environment();
  /// The variables that were erased, here or by the program that handed all over.
  [[nodiscard]] const std::map<std::string, std::string>& withheld() const { return withheld_; }
  /// Erases the values of -k, --api-key and -o api_key= from what ps shows.
  static void wipe_arguments(int argc, char** argv);

  /// Replaces each key and secret with `marker` and returns whether there was one. A key under 8
  /// bytes is a placeholder that could be any word, so it stays.
  bool redact(std::string& text) const;
  /// Returns `value` with each of its strings redacted.
  [[nodiscard]] Json redacted(const Json& value) const;
  /// Whether there may be anything to redact in this text, which may be JSON.
  [[nodiscard]] bool is_in(std::string_view text) const;

  /// Gives `command` the keys of `owners`. The result must live until it is spawned.
  [[nodiscard]] Fd hand_over(Command& command, const std::vector<std::string>& owners) const;

  /// Gives `command` all keys and secrets, for a raider that works in our place. The result must
  /// live until it is spawned.
  [[nodiscard]] Fd hand_over_all(Command& command) const;

 private:
  std::map<std::string, std::string> withheld_;
  std::map<std::string, std::string> keys_;
  std::vector<std::string> secrets_;
  std::vector<VariableSecret> of_variables_;
};

}  // namespace raider
