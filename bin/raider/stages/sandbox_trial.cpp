#include "stages/sandbox_trial.h"

#include "common/os/capture.h"
#include "common/raider/install.h"

namespace raider {

std::string bubblewrap_problem(const std::string& tool_runner) {
  Command command{.argv = {find_program("raider-supervise"), "--check-bubblewrap"},
                  .group = Group::session};
  if (!tool_runner.empty())
    command.argv = {"/bin/sh", "-c", tool_runner + " raider-supervise --check-bubblewrap"};
  const Captured trial = capture(command);
  if (trial.ok()) return "";
  const std::string said = replace_all(trim(trial.err), "raider-supervise: ", "");
  return said.empty() ? "a trial " + trial.problem() : said;
}

}  // namespace raider
