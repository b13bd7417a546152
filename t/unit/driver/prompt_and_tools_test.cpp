#include "run/prompt_and_tools.h"

#include "unit.h"

using namespace raider;

TEST_CASE("the engine hears of the prompt and the tools only when they really change") {
  EventLoop event_loop;
  Mcp mcp(event_loop);
  const Options options;
  const Settings settings{.root = "/nowhere", .repository = "/nowhere", .layout = Layout::bare};
  const auto context = std::make_unique<Context>(options, settings);
  const std::optional<AgentSpec> agent_spec;
  const AgentTypes agent_types(settings);
  Toolbox tools = Toolbox::discover(options, settings);
  std::string told;
  PromptAndTools offer({options, settings, context, agent_spec, agent_types, mcp}, tools,
                       [&](const Json& record) { told += record["type"].text() + ' '; });

  offer.refresh({.root = "/nowhere"}, {});
  CHECK(std::exchange(told, "") == "system tools ");
  offer.renew({.root = "/nowhere"});
  offer.refresh({.root = "/nowhere"}, {});
  CHECK(told.empty());
  offer.refresh({.root = "/elsewhere"}, {});
  CHECK(told == "system ");
}
