#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

enum class Origin { user, project };

/// One value from one place: a config file, Claude Code's settings, a variable or a flag.
struct Entry {
  std::string key;
  /// The value has the shape that the table of keys gives it.
  Json value;
  /// Of a key that maps names to values, such as `env`: there is an entry per name.
  std::string name;
  /// The file as people know it, the flag, or "env NAME".
  std::string source;
  std::size_t line = 0;
  /// "default" or an engine's name; empty at the top level.
  std::string section;
  /// Names the one engine that the entry is meant for, if there is one.
  std::string engine;
  Origin origin = Origin::user;
  bool is_from_claude = false;
  /// Why it has no effect; empty if it has.
  std::string ignored;
  /// The project's folder whose file has it, where that may be above the root.
  std::string folder;

  /// Returns the key as messages show it, such as "env.PATH" or "openai.url".
  [[nodiscard]] std::string title() const;
  /// Returns where the entry stands, such as ".raider.yml:3".
  [[nodiscard]] std::string place() const;
  /// ".raider.yml openai:", "home default:", "-m".
  [[nodiscard]] std::string layer() const;
};

/// Entries are ordered from the weakest to the strongest.
using Entries = std::vector<Entry>;

inline constexpr const char* home_config_name = "~/.raider/config.yml";
inline constexpr const char* awaits_trust = "the project is not trusted with it";

/// The entries that count with one engine.
class Layers {
 public:
  Layers(const Entries& entries, std::string engine)
      : entries_(entries), engine_(std::move(engine)) {}

  [[nodiscard]] bool counts(const Entry& entry) const;
  [[nodiscard]] std::vector<const Entry*> all(std::string_view key) const;
  /// Null if there is none.
  [[nodiscard]] const Entry* last(std::string_view key) const;
  [[nodiscard]] Json value(std::string_view key) const;
  /// What would count without the project.
  [[nodiscard]] Json users_value(std::string_view key, const std::string& name = "") const;

 private:
  const Entries& entries_;
  std::string engine_;
};

}  // namespace raider
