#include "perl.h"

#include "common/os/descendants.h"
#include "common/os/environment.h"
#include "common/os/paths.h"
#include "common/tool/parent.h"

namespace raider {

Library Library::of(const CallContext& context, std::string target) {
  if (target.empty()) target = context.all["settings"]["preferred_lib_target"].text();
  if (target.empty()) target = ".raider/lib";
  const std::string project =
      context.all.has("project") ? real_path(context.all["project"].text()) : context.root;
  return {project, real_path(join_path(project, target))};
}

Captured run_perl(const CallContext& context, const Library& library, const PerlRun& run) {
  // In our group, so that the TERM of a cancel reaches it.
  Command command{.argv = run.argv,
                  .directory = context.root,
                  .environment = unattended_environment(),
                  .group = Group::ours};
  const auto inherited = get_env("PERL5LIB");
  command.environment["PERL5LIB"] =
      join_path(library.path, "lib/perl5") + (inherited ? ':' + *inherited : "");
  become_parent();
  Captured done = capture(std::move(command), run.input, {.seconds = run.seconds});
  end_descendants();
  return done;
}

std::string shortened(const std::string& output) { return cut_middle(to_utf8(output), 15'000); }

ToolResult perl_result(const Captured& done, Json fields) {
  if (done.timed_out) fields.set("error", "timeout");
  if (done.overflowed) fields.set("error", "too much output");
  return {.content = fields.dump()};
}

}  // namespace raider
