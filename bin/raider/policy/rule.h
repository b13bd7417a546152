#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "core/tool.h"

namespace raider {

/// What the specifier of a rule is held against.
enum class SpecifierKind { none, command, host, subject, path };

SpecifierKind specifier_kind_of(const Tool& tool);

/// A rule is written as `Name` or `Name(specifier)`.
struct Rule : RuleText {
  /// `always` is for a rule of the person's approvals.
  enum class Life { settings, session, run, always };

  /// As it was written and, if that is a name of raider's, as Claude Code has it.
  std::vector<std::string> names;
  SpecifierKind specifier_kind = SpecifierKind::none;
  /// Empty for every call. Of a host, without its "domain:".
  std::string specifier;
  Life life = Life::settings;

  /// Tells whether it may come from a yes to a question.
  [[nodiscard]] bool is_answer() const { return life == Life::session || life == Life::always; }
  /// Whether it is about that tool, whatever the call.
  [[nodiscard]] bool applies_to(const Tool& tool) const;
  /// "the deny rule 'X' (SOURCE)".
  [[nodiscard]] std::string title() const;

  [[nodiscard]] Json to_json() const;
  static Rule from_json(const Json& json);
};

/// This rule allows the commands of the read-only list, as the mode `auto` does.
inline constexpr std::string_view read_only_commands = "ReadOnlyCommands";

/// The names are "allow", "ask" and "deny".
std::optional<Rule::Kind> rule_kind_named(std::string_view name);

/// A rule whose name is like that of no tool. It may be for a tool of another project.
class UnknownTool : public Error {
 public:
  using Error::Error;
};

/// The names that rules may use.
class RuleParser {
 public:
  explicit RuleParser(const std::vector<Tool>& tools);

  /// Throws an Error that says what is wrong with the rule.
  [[nodiscard]] Rule parse(const RuleText& text, Rule::Life life = Rule::Life::settings) const;

 private:
  struct Entry {
    std::string name;
    std::string claude_name;
    SpecifierKind specifier_kind;
  };

  [[nodiscard]] const Entry& entry_for(const std::string& name) const;

  std::vector<Entry> entries_;
};

/// The first name that Claude Code has for the tool, else its own.
std::string claude_name_of(const Tool& tool);

}  // namespace raider
