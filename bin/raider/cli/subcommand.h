#pragma once

#include <span>
#include <string_view>

#include "cli/hand_over.h"
#include "common/raider/keys.h"
#include "config/options/options.h"

namespace raider {

/// A row of the table that feeds the dispatch, the help and the completions.
struct Subcommand {
  enum class Output { text, document, events };
  /// Says when words that could also be a prompt are taken as this command.
  enum class Claim {
    if_all_fit,
    first_word,  ///< also, as the very first word its name never starts a prompt
    only_first,  ///< the same, and behind an option it is a prompt
  };

  /// Its grammar, as the help shows it. A word in lower case stands for itself, "a|b" for either,
  /// ID for a session's id, JSON for an object, TOPIC for one of the help's, and another in
  /// capitals for any word. One in brackets may be left out.
  std::string_view usage;
  std::string_view help;
  /// Names the command's page of the manual, without "raider-".
  std::string_view page;
  /// Null where the program raider-NAME gets all the arguments, unread.
  Exit (*run)(const Options&, const Keys&) = nullptr;
  /// The most that it can print: text, --json and its like, or streams too.
  Output output = Output::text;
  /// These are the options of commands that it takes, such as --dry-run.
  std::string_view takes;
  /// The options of a run that it would leave without effect.
  std::string_view refuses;
  Claim claim = Claim::if_all_fit;
  /// Where `run` is null, this starts the program.
  void (*hand_over)(const Arguments&) = hand_over_to_own_program;

  /// Returns the first word of the usage.
  [[nodiscard]] std::string_view name() const { return usage.substr(0, usage.find(' ')); }
  /// The words in lower case that can follow the first.
  [[nodiscard]] std::vector<std::string> second_words() const;
};

/// The table, which is in subcommand_table.cpp.
std::span<const Subcommand> subcommands();

/// Starts the program that the first word names in our place, if the arguments belong to it.
void hand_over_if_own_program(const Arguments& arguments);

/// Returns null for a prompt. Throws UsageError if a first word that is always a command has a
/// rest that does not fit, and for an option that would be left without effect.
const Subcommand* subcommand_of(const Options& options);

}  // namespace raider
