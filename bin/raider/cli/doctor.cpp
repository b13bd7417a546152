#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "config/explain.h"
#include "policy/policy.h"
#include "project/context/context.h"
#include "project/hook.h"
#include "project/tools/toolbox.h"
#include "stages/engine.h"
#include "stages/sandbox_trial.h"

namespace raider {
namespace {

struct Helper {
  const char* name;
  const char* needed_for;
};

constexpr std::array helpers{Helper{"bash", "the bash tool"},
                             Helper{"git", "worktrees, --patch, and undo of what commands did"},
                             Helper{"pdftotext", "reading the text of PDFs"},
                             Helper{"perl", "the Perl tools"},
                             Helper{"cpanm", "installing Perl modules"},
                             Helper{"man", "the manual"}};

Report programs_report() {
  Report report{"programs", "Optional programs", "", Json::array()};
  const auto folders = split(get_env("PATH").value_or(""), ':');
  for (const auto& [name, needed_for] : helpers) {
    const std::string path = find_executable(name, folders).value_or("");
    report.text += fmt::format("{:<10} {}\n", name,
                               path.empty() ? fmt::format("missing; for {}", needed_for) : path);
    Json row = Json::object({{"name", name}, {"needed_for", needed_for}});
    report.data.push(row.set_if_any("path", path));
  }
  return report;
}

Report sandbox_report() {
  const std::string lack = bubblewrap_problem("");
  const std::string supervise = find_program("raider-supervise");
  const Captured trial = capture({.argv = {supervise, "--sandbox", "--", supervise, "--version"}});
  const bool works = lack.empty() || trial.ok();
  const std::string problem = works ? lack : lack + "\na trial of Landlock " + trial.problem();
  Json data = Json::object({{"works", works}, {"bubblewrap", lack.empty()}});
  const char* verdict =
      works ? "only Landlock works, so not the mode 'sandboxed': " : "does not work: ";
  return {"sandbox", "Sandbox", lack.empty() ? "works" : verdict + problem,
          data.set_if_any("problem", problem)};
}

/// The engine itself says whether it has all that a request takes.
std::string engine_problem(EventLoop& event_loop, const Options& options,
                           const Settings& settings) {
  Engine engine(event_loop, settings, options.fallback);
  try {
    engine.query(record("stats", {{"check", true}}));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

Report warnings_report(const Options& options, const Settings& settings) {
  std::vector<std::string> warnings = settings.warnings;
  const RuleParser rule_parser(Toolbox::discover(options, settings).known());
  parse_hooks(settings.hooks, warnings);
  for (const auto& more :
       {Context(options, settings).warnings(), Policy::from(settings, rule_parser).ignored})
    warnings.insert(warnings.end(), more.begin(), more.end());
  for (std::string& warning : warnings) settings.keys.redact(warning);
  return {"warnings", "Warnings", join(warnings, "\n"), warnings};
}

}  // namespace

Exit run_doctor(EventLoop& event_loop, const Options& options, const Settings& settings) {
  std::vector<Report> reports = explain_settings(settings);
  std::erase_if(reports,
                [](const Report& one) { return !is_among(one.key, {"engine", "ignored"}); });
  const std::string problem = engine_problem(event_loop, options, settings);
  Json verdict = Json::object({{"ready", problem.empty()}});
  reports.insert(reports.end(),
                 {warnings_report(options, settings),
                  programs_report(),
                  sandbox_report(),
                  {"verdict", "Verdict", problem.empty() ? "ready" : "not ready: " + problem,
                   verdict.set_if_any("problem", problem)}});
  print_reports(options, reports);
  return problem.empty() ? Exit::ok : Exit::failed;
}

}  // namespace raider
