#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/os/clock.h"
#include "config/settings.h"
#include "core/report.h"
#include "project/context/memory.h"
#include "project/context/reader.h"
#include "project/packs/packs.h"
#include "project/skills/catalogue.h"

namespace raider {

/// What the model is told besides the conversation: instructions, memory, skills and packs.
///
/// It remembers which reminders it gave, so a conversation that starts over needs a new one.
class Context {
 public:
  /// Keeps both references. Throws a ConfigError for an invalid detection rule; any other bad
  /// file is a warning.
  Context(const Options& options, const Settings& settings);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  /// Returns the warnings for the person. `reminders_for` and `switch_pack` may add to the end.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return reader_.warnings(); }

  /// Builds the system prompt. Its bytes stay the same from run to run, so that a provider's cache
  /// can hold them.
  [[nodiscard]] std::string system_prompt(const std::vector<std::string>& tool_names,
                                          const std::string& working_directory,
                                          bool has_small_window) const;
  /// Time, host and user: a line for the front of a process's first prompt, without a newline.
  [[nodiscard]] static std::string situation();
  /// Some of "perl" and "skill".
  [[nodiscard]] std::vector<std::string> tool_groups() const;
  /// Real paths of the files that are in the system prompt.
  [[nodiscard]] std::vector<std::string> instruction_files() const;
  /// Returns a time in epoch seconds before which none of the instruction files was read.
  [[nodiscard]] double read_since() const { return read_since_; }

  [[nodiscard]] std::vector<std::string> active_packs() const { return packs_.active(); }
  /// An empty `on` toggles. Throws an Error for an unknown pack.
  void switch_pack(const std::string& name, std::optional<bool> on) { packs_.set(name, on); }
  void keep_switches_of(const Context& older) { packs_.keep_switches_of(older.packs_); }

  /// What the model must learn now that a tool has touched this path, each thing once: nested
  /// memory files, rules and skills for such paths. Empty if there is nothing.
  std::string reminders_for(const std::string& touched_real_path,
                            const std::string& active_root = "");

  /// What the user can call as /name.
  [[nodiscard]] std::vector<std::reference_wrapper<const Skill>> commands() const;
  /// Null if there is none for this caller. Valid as long as the Context.
  [[nodiscard]] const Skill* find_skill(std::string_view name, Caller caller) const {
    return skills_.find(name, caller);
  }
  /// The answer to a model that asked for a skill which it cannot have.
  [[nodiscard]] std::string unknown_skill_error(std::string_view name) const;

  /// "instructions", "memory", "packs", "perl" and "skills".
  [[nodiscard]] std::vector<Report> reports() const;

 private:
  [[nodiscard]] bool mounts_perl() const;
  [[nodiscard]] Report instructions_report() const;
  [[nodiscard]] Report perl_report() const;

  double read_since_ = epoch_seconds();
  const Options& options_;
  const Settings& settings_;
  Reader reader_;
  /// The text of -M, or the persona.
  std::string opening_;
  Memory memory_;
  Catalogue skills_;
  Packs packs_;
  /// The directories below the root whose files were looked for.
  std::set<std::string> entered_;
};

}  // namespace raider
