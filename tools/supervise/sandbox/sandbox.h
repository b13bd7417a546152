#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sandbox/missing.h"
#include "sandbox/namespaces.h"
#include "sandbox/repositories.h"
#include "sandbox/settings_guard.h"
#include "sandbox/survey.h"
#include "sandbox/view.h"
#include "state_folder.h"

namespace raider {

/// These are lines for the model about what a call has left.
struct Settlement {
  /// They fail the call.
  std::string refusals;
  std::string warnings;
};

/// What the sandbox needs of a call that it confines.
struct Confinement {
  /// This stays open until the tool has started.
  Fd options;
  /// This is called once, before the call's result goes out. It takes back what the call must not
  /// leave.
  std::function<Settlement()> settle;
};

/// What the tools do at this moment.
struct Activity {
  /// The process of a sandboxed tool is left.
  bool has_tools = false;
  /// A tool that may change files has an open call or a job.
  bool works_inside = false;
  bool works_outside = false;
};

/// Confines tools as raider-sandbox(7) describes. It starts nothing until it is first needed.
class Sandbox {
 public:
  explicit Sandbox(StateFolder& state) : state_(state) {}

  /// Rewrites the command so that it runs confined, as the `sandbox` of its call asks.
  Confinement confine(Command& command, const Json& sandbox, const Json& context,
                      const std::string& state_directory);

  /// This is for a tool that may change files and runs outside. The settings that it makes stay,
  /// although a sandboxed process runs meanwhile.
  Confinement stand_aside();

  /// Removes what it has put into the project, unless a tool or its process is left inside.
  void tidy(const Activity& activity);
  /// Returns true, and waits for the child, if it is our bwrap that has ended.
  bool take_exit(pid_t pid);
  void end();

 private:
  /// Says why bubblewrap cannot be had, with a hint; it is empty if it can.
  const std::string& problem();
  Confinement confine_in_bubblewrap(Command& command, const SandboxRequest& request);
  /// Rewrites the command so that it runs with this view, and returns bwrap's options.
  Fd wrap(Command& command, const View& view, const std::string& root) const;
  void start_namespaces();
  [[nodiscard]] View private_places(const Command& command, const SandboxRequest& request) const;

  StateFolder& state_;
  std::string problem_;
  std::string folder_;
  double started_ = 0;
  Placeholders caches_;
  std::optional<Namespaces> namespaces_;
  Survey survey_;
  Repositories repositories_;
  SettingsGuard settings_{survey_, repositories_};
  /// These lines tell of what was taken back between calls, and go out with the next result.
  std::string untold_;
};

}  // namespace raider
