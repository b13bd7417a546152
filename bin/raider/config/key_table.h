#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "core/mode.h"

namespace raider {

/// What raider knows of a key.
struct KeyFacts {
  enum class Shape {
    any,
    text,
    flag,
    number,
    count,
    names,  ///< a list, or a string with commas
    items,  ///< a list, or one string; an entry per item
    map,
    members,  ///< a map; an entry per member
    skills,
    detect,
    mode,
    sandbox,
  };
  enum class Scope { anywhere, top_level, home_top_level, claude_settings };
  enum class Use {
    raider,
    guard,  ///< raider's too, and never skipped where it is misplaced or misshapen
    engine,
    engine_if_trusted,  ///< reads a file, decides where a key goes, or could undercut a cost limit
  };

  std::string_view name;
  Shape shape;
  Use use;
  Scope scope = Scope::anywhere;

  [[nodiscard]] bool is_for_engine() const { return use >= Use::engine; }
  /// Whether a later entry joins the earlier ones instead of replacing them.
  [[nodiscard]] bool adds_up() const;
};

/// Null for an unknown key. The members of `permissions` are keys such as "permissions.deny".
const KeyFacts* facts_of(std::string_view key);

/// The keys of a config file.
std::vector<std::string> key_names();

/// `value` in the one form that its readers expect. Throws an Error such as "must be a list".
Json shaped(const Json& value, KeyFacts::Shape shape);

/// "\nhint: did you mean 'NAME'?" if one of `names` is near enough, else nothing.
std::string hint_for_typo(std::string_view word, const std::vector<std::string>& names);

}  // namespace raider
