#include "run/hooks/lifecycle.h"
#include "unit.h"

using namespace raider;

namespace {

/// Real hooks under a real supervisor, without a conversation.
struct HooksFixture {
  EventLoop event_loop;
  Settings settings{.root = "/"};
  std::vector<std::string> fired;
  Hooks hooks{event_loop,
              settings,
              {.common_input = [] { return Json::object({{"cwd", "/"}}); },
               .emit = [this](const Json& event) { fired.push_back(event["hook_event"].text()); }}};

  void add(const char* event, const char* command) {
    const Json hook = Json::object({{"type", "command"}, {"command", command}});
    const Json group = Json::object({{"hooks", Json::array({hook})}});
    settings.hooks.push_back({Json::object({{event, Json::array({group})}}), "test"});
    hooks.load();
  }
};

using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE_METHOD(HooksFixture, "a session starts once, and ends only if it has started") {
  add("SessionStart", "echo welcome");
  add("SessionEnd", "true");
  LifecycleHooks lifecycle(hooks, "");
  lifecycle.end_session("other");
  CHECK(contains(lifecycle.before_prompt("one", "m"), "welcome"));
  CHECK(lifecycle.before_prompt("two", "m").empty());
  lifecycle.end_session("other");
  CHECK(fired == Texts{"SessionStart", "SessionEnd"});
}

TEST_CASE_METHOD(HooksFixture, "a subagent fires SubagentStop in place of Stop") {
  add("Stop", "echo wrong >&2; exit 2");
  add("SubagentStop", "echo go on >&2; exit 2");
  CHECK(LifecycleHooks(hooks, "Explore").before_stop("done", false, "").value_or("") ==
        "SubagentStop hook feedback:\ngo on");
}
