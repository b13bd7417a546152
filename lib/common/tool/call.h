#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// The facts of a call, from $RAIDER_CONTEXT. Without it the current directory is the only root.
struct CallContext {
  std::string call;
  std::string root;
  /// Real directories, the root first.
  std::vector<std::string> roots;
  /// Real paths outside the roots that this call may use.
  std::vector<std::string> approved;
  /// Absolute globs of what a search must leave out.
  std::vector<std::string> excluded;
  bool interactive = false;
  /// The whole object, for the fields that only one tool reads.
  Json all;

  static CallContext from_environment();
  static CallContext from(const Json& json);

  /// The real path of `path`, which starts at the root if it is relative. Throws if that is
  /// neither in a root nor approved.
  [[nodiscard]] std::string resolve_in_roots(std::string_view path) const;
  /// How many characters a result may have: `usual`, or fewer for a model with a small window.
  [[nodiscard]] std::size_t result_size(std::size_t usual) const;
};

/// A JSON object of arguments. One of the wrong type, or a missing one without a fallback, is an
/// Error that names it.
class ToolArguments {
 public:
  explicit ToolArguments(Json object);

  [[nodiscard]] bool has(std::string_view name) const { return object_.has(name); }
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view fallback) const;
  /// A text that is more than white space.
  [[nodiscard]] std::string filled_text(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback) const;
  /// An integer that is not negative.
  [[nodiscard]] std::size_t count(std::string_view name, std::size_t fallback) const;
  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
  [[nodiscard]] const Json& json() const { return object_; }

 private:
  Json object_;
};

/// How long the files in a state folder last.
enum class StateScope { run, conversation, process };

/// A path in that folder of $RAIDER_STATE_DIR; empty for a tool that runs alone.
std::optional<std::string> state_path(StateScope scope, std::string_view name);

}  // namespace raider
