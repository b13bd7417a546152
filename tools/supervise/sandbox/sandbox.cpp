#include "sandbox/sandbox.h"

#include <unistd.h>

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "sandbox/caches.h"
#include "sandbox/hiding.h"
#include "sandbox/landlock.h"
#include "sandbox/steps.h"

namespace raider {
namespace {

void confine_in_landlock(Command& command, const Json& sandbox, const std::string& state) {
  const std::string temporary = real_path(join_path(state, "tmp"));
  make_directories(temporary);
  Landlock landlock{.writable = sandbox["writable"].strings(),
                    .shared = {real_path(join_path(state, "process"))},
                    .is_optional = sandbox["optional"].flag()};
  landlock.writable.push_back(temporary);
  command.argv = landlock.around(command.argv);
  command.environment["TMPDIR"] = temporary;
}

Arguments bwrap_options(const View& view, const std::string& root, const std::string& folder) {
  Arguments options{"--unshare-user", "--chdir", root, "--cap-drop", "ALL"};
  std::ranges::move(view.options(folder), std::back_inserter(options));
  if (::geteuid() != 0) return options;
  // Root owns the kernel's settings in /proc, and needs no capability to write them.
  options.insert(options.end(), {"--remount-ro", "/proc"});
  // It keeps its say over files, where the mounts have the last word.
  for (const char* kept : {"CAP_CHOWN", "CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_FSETID"})
    options.insert(options.end(), {"--cap-add", kept});
  return options;
}

}  // namespace

const std::string& Sandbox::problem() {
  // A command outside may have cleared out the temporary folder.
  if (namespaces_ && (namespaces_->has_ended() || !is_directory(folder_))) namespaces_.reset();
  try {
    if (!namespaces_ && problem_.empty()) start_namespaces();
  } catch (const Error& error) {
    problem_ = error.what();
    caches_.remove();
  }
  return problem_;
}

void Sandbox::start_namespaces() {
  folder_ = real_path(join_path(state_.path(""), "sandbox"));
  namespaces_.emplace(folder_ + "/caches", find_caches(caches_));
  started_ = epoch_seconds();
}

Confinement Sandbox::confine(Command& command, const Json& sandbox, const Json& context,
                             const std::string& state_directory) {
  if (!sandbox["optional"].flag() && problem().empty())
    return confine_in_bubblewrap(command, SandboxRequest::from(sandbox, context, state_directory));
  if (sandbox["needs_bubblewrap"].flag()) throw Error("{}", problem());
  confine_in_landlock(command, sandbox, state_directory);
  return {};
}

Confinement Sandbox::confine_in_bubblewrap(Command& command, const SandboxRequest& request) {
  std::vector<std::string> projects = request.writable;
  projects.push_back(request.root);
  if (!request.project.empty()) projects.push_back(request.project);
  const std::optional<Checkout> checkout = Checkout::around(request.root, request.home);
  if (checkout) projects.push_back(checkout->top);
  untold_ += settings_.catch_up();
  const Findings found = survey_.find(request, projects);

  View view = private_places(command, request);
  for (const std::string& project : projects) view.reveal(project);
  const bool has_repository = checkout && checkout->is_confirmed;
  if (has_repository) view.reveal(checkout->git_folder);
  for (const std::string& folder : request.writable) view.allow_writing(folder);
  view.allow_writing(real_path(join_path(request.state_directory, "process")));
  if (has_repository && request.may_write(request.root)) view.allow_writing(checkout->git_folder);
  settings_.guard(request, found, view);
  hide_secrets(found, checkout, view);
  const std::set<std::string> in_projects(projects.begin(), projects.end());
  const std::set<std::string> placeholders = settings_.placeholders();
  std::vector<Checkout> checkouts;
  for (const std::string& top : found.checkouts)
    if (const std::optional<Checkout> each = Checkout::at(top)) {
      hide_logins(*each, request, view);
      if (!is_within_any(top, in_projects) || is_within_any(top, view.hidden())) continue;
      checkouts.push_back(*each);
      exclude_from_git(view.hidden(), *each, view);
      exclude_from_git(placeholders, *each, view);
    }
  const auto in_use =
      repositories_.hide_versions(checkouts, request, found, folder_ + "/git", view);
  hide_sockets(found, started_, view);

  return {.options = wrap(command, view, request.root),
          .settle = [this, in_use, home = request.home] {
            settings_.expect_changes();
            Settlement settlement{.refusals = settings_.sweep(),
                                  .warnings = std::exchange(untold_, "")};
            for (const auto& each : in_use) settlement.warnings += each.release(home);
            return settlement;
          }};
}

Confinement Sandbox::stand_aside() {
  untold_ += settings_.catch_up();
  settings_.expect_changes_outside();
  return {.settle = [this] {
    settings_.expect_changes_outside();
    untold_ += settings_.catch_up();
    return Settlement{.warnings = std::exchange(untold_, "")};
  }};
}

Fd Sandbox::wrap(Command& command, const View& view, const std::string& root) const {
  Fd options =
      Fd::in_memory(join(bwrap_options(view, root, folder_), std::string_view("\0", 1)) + '\0');
  Arguments words{"bwrap",
                  "--args",
                  std::to_string(options_descriptor),
                  "--",
                  find_program("raider-supervise"),
                  "--step=run",
                  "--"};
  std::ranges::move(view.writable(), std::back_inserter(words));
  words.emplace_back("--");
  command.argv.insert(command.argv.begin(), words.begin(), words.end());
  command.descriptors[options_descriptor] = options.get();
  command.environment["TMPDIR"] = "/tmp";
  command.environment["XDG_RUNTIME_DIR"] = "/run";
  command = namespaces_->around(command);
  return options;
}

View Sandbox::private_places(const Command& command, const SandboxRequest& request) const {
  View view;
  for (const std::string place : {"/tmp", "/var/tmp", "/dev/shm", "/run"}) {
    const std::string source = fmt::format("{}/private{}", folder_, replace_all(place, "/", "-"));
    make_directories(source);
    if (entry_type(place) == DT_DIR) view.replace(place, source);
  }
  // All that the command needs of those places stays in sight.
  const auto path = command.environment.find("PATH");
  std::vector<std::string> needed =
      split((path != command.environment.end() ? path->second : get_env("PATH")).value_or(""), ':');
  needed.insert(needed.end(), {command.argv[0], find_program("raider-supervise"), share_path(""),
                               request.state_directory, request.home});
  for (const std::string& each : needed)
    if (each.starts_with('/'))
      for (const std::string& form : {normal_path(each), real_path(each)}) view.reveal(form);
  for (const auto& [cache, source] : namespaces_->cache_views())
    if (!request.may_write(cache)) view.overlay(cache, source);
  return view;
}

void Sandbox::tidy(const Activity& activity) {
  settings_.undo_redirections();
  const bool has_orphans = !activity.has_tools && namespaces_ && namespaces_->has_orphans();
  if (activity.works_inside || has_orphans) settings_.expect_changes();
  if (activity.works_outside) settings_.expect_changes_outside();
  if (activity.has_tools || has_orphans) return;
  untold_ += settings_.catch_up();
  settings_.stand_down();
}

bool Sandbox::take_exit(pid_t pid) {
  if (!namespaces_ || namespaces_->bwrap_pid() != pid) return false;
  namespaces_.reset();
  return true;
}

void Sandbox::end() {
  namespaces_.reset();
  tidy({});
  if (!untold_.empty()) warn(plain_text(trim(std::exchange(untold_, ""))));
}

}  // namespace raider
