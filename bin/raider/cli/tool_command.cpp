#include <unistd.h>

#include "cli/commands.h"
#include "core/arguments.h"
#include "front/prompt_input.h"
#include "project/tools/context_and_tools.h"
#include "stages/supervisor.h"

namespace raider {
namespace {

void list(const Toolbox& offered) {
  std::string text;
  for (const Tool& tool : offered.known()) {
    const std::string_view about = tool.description;
    text += fmt::format("{:<16} {:<8} {}{}\n", tool.name, name_of(tool.effect),
                        offered.find(tool.name) == nullptr ? "(not offered here) " : "",
                        one_line(about.substr(0, about.find(". ")), 72));
  }
  print(text);
}

Json read_arguments(EventLoop& event_loop, const Tool& tool) {
  const std::string input = read_standard_input(event_loop);
  try {
    return fit_arguments(trim(input).empty() ? Json::object() : Json::parse(input), tool);
  } catch (const Error& error) {
    throw UsageError("invalid arguments for {}: {}", tool.name, error.what());
  }
}

Exit call(Supervisor& supervisor, EventLoop& event_loop, const ToolInvocation& invocation) {
  supervisor.start(invocation);
  while (!supervisor.has_result(invocation.call)) {
    event_loop.wait(
        [&] { return supervisor.has_result(invocation.call) || !supervisor.requests().empty(); });
    for (std::size_t open = std::exchange(supervisor.requests(), {}).size(); open > 0; --open)
      supervisor.answer(invocation.call, Json::object({{"error", "that works only within a run"}}));
  }
  const ToolResult result = supervisor.take_result(invocation.call);
  if (!result.ok()) throw Error("{}: {}", invocation.tool->name, trim(result.content));
  const bool is_whole = result.content.empty() || result.content.ends_with('\n');
  print((::isatty(STDOUT_FILENO) != 0 ? plain_text(result.content) : result.content) +
        (is_whole ? "" : "\n"));
  return Exit::ok;
}

}  // namespace

Exit run_tool_command(EventLoop& event_loop, const Options& options, const Settings& settings) {
  if (options.words.all.size() == 1) {
    list(ContextAndTools(options, settings).tools);
    return Exit::ok;
  }
  const Toolbox tools = Toolbox::discover(options, settings).with_all();
  const Tool* tool = tools.find(options.words.all[1]);
  if (tool == nullptr)
    throw UsageError("unknown tool '{}'\nhint: 'raider tool' lists them", options.words.all[1]);
  ToolInvocation invocation{.call = "c1",
                            .tool = tool,
                            .arguments = read_arguments(event_loop, *tool),
                            .root = settings.root,
                            .context = Json::object({{"roots", Json::array({settings.root})}}),
                            // A lone call has no earlier read to remember.
                            .environment = Json::object({{"RAIDER_STATE_DIR", nullptr}})};
  invocation.environment.merge(settings.environment);
  invocation.keys = search_keys_for(*tool, settings.keys);
  Supervisor supervisor(event_loop);
  supervisor.connect(options, settings);
  if (const auto& runner = supervisor.runner())
    invocation.context.set("roots", Json::array({invocation.root = runner->root()}));
  return call(supervisor, event_loop, invocation);
}

}  // namespace raider
