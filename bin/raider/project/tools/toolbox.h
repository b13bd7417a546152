#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "core/tool.h"

namespace raider {

/// The group of the tools that take a patch, which only some models have learnt to write.
inline constexpr const char* patch_group = "patch";

/// Whom the tools are offered to.
struct Audience {
  /// A model with a small window is sent only the core tools, in their brief form.
  bool has_small_window = false;
  /// The groups, and the single tools, that it is not sent since they are of no use to it.
  std::vector<std::string> needless_groups;
  std::vector<std::string> needless_tools;

  bool operator==(const Audience&) const = default;
};

/// The tools that exist, and those of them that the model is offered, in its order.
class Toolbox {
 public:
  /// Has each of the user's executables describe itself. A broken one that was named with --tool
  /// is a UsageError, as is an unknown name in --tools; one in a folder is left out with a warning.
  static Toolbox discover(const Options& options, const Settings& settings);
  /// A subagent makes its Toolbox from its caller's `state_for_subagent`.
  static Toolbox inherited(const Json& state, const std::vector<std::string>& offered);
  [[nodiscard]] Json state_for_subagent() const;

  /// Offers the tools without a group, those of `groups` and the `remote` ones, or exactly those
  /// of --tools. Pointers to tools end here.
  void select(const std::vector<std::string>& groups, const std::vector<Tool>& remote = {});
  /// Defers the offered MCP tools if they are past the budget; see deferred_tools.h. They can
  /// still be found and called. Pointers to tools end here.
  void defer_excess();
  /// Takes the `servers` of an MCP listing, for their instructions.
  void set_servers(Json servers) { servers_ = std::move(servers); }
  /// Narrows what the model is sent, unless --tools names it. The rest can still be called.
  void set_audience(Audience audience) { audience_ = std::move(audience); }
  [[nodiscard]] const Audience& audience() const { return audience_; }
  /// A copy that offers every group, for a command that looks at one tool.
  [[nodiscard]] Toolbox with_all() const;
  /// Puts `text` after the description of the offered tool that has this role.
  void extend_description(std::string_view role, const std::string& text);

  [[nodiscard]] const std::vector<Tool>& all() const { return offered_; }
  [[nodiscard]] const Tool* find(std::string_view name) const;
  /// The descriptions that the model is sent.
  [[nodiscard]] Json for_model() const;
  /// The names of the offered tools that the model is sent, and of those that it has to find.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<std::string> deferred_names() const;
  /// The sections of the system prompt for the servers that are in use.
  [[nodiscard]] std::string server_instructions() const;
  /// Returns all tools, also those that are not offered.
  [[nodiscard]] const std::vector<Tool>& known() const { return known_; }

 private:
  [[nodiscard]] bool is_deferred(const Tool& tool) const;
  [[nodiscard]] bool is_sent(const Tool& tool) const;

  std::vector<Tool> known_;
  std::vector<Tool> offered_;
  std::optional<std::vector<std::string>> only_;
  Audience audience_{.needless_groups = {patch_group}};
  bool defers_ = false;
  Json servers_;
};

/// The result is null if none of the tools has this role.
const Tool* with_role(const std::vector<Tool>& tools, std::string_view role);

}  // namespace raider
