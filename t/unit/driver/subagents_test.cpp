#include "run/agents/inheritance.h"
#include "run/agents/recall.h"
#include "unit.h"

using namespace raider;

namespace {

Rights with_rules(const char* rules) {
  return {.policy = Json::object({{"rules", Json::parse(rules)}})};
}

}  // namespace

TEST_CASE("an agent follows its caller's rules, and keeps those that it was granted itself") {
  Inheritance inheritance(AgentSpec{.rights = with_rules(R"(["old"])")});
  inheritance.receive(with_rules(R"(["new"])"));
  CHECK(inheritance.take(with_rules(R"(["old","own"])")).policy["rules"].dump() ==
        R"(["new","own"])");
  CHECK(!inheritance.is_pending());
}

TEST_CASE("an agent's calls go up with its prefix, and only results with that prefix come down") {
  Poller poller;
  std::vector<Json> sent;
  Json finished;
  // The socket never blocks, so a read fails until the result is there.
  const char* script = R"(echo '{"type":"tool.call","call":"c1"}' >&5
      until read -r line <&5; do :; done; echo "$line" | sed s/tool.result/run.finished/)";
  AgentProcess agent(poller, {.argv = {"/bin/sh", "-c", script}}, {.id = "agent_1"}, 0,
                     {.on_event = [](const Json&) {},
                      .on_end = [&](const Json& end) { finished = end; },
                      .may_call = [] { return true; },
                      .to_supervisor = [&](const Json& record) { sent.push_back(record); }});
  poller.wait_until([&] { return !sent.empty(); });
  CHECK(sent[0]["call"].text() == "agent_1.c1");
  CHECK(!agent.claim(record("tool.result", {{"call", "agent_2.c1"}})));
  CHECK(agent.claim(record("tool.result", {{"call", "agent_1.c1"}})));
  poller.wait_until([&] { return !finished.is_null(); });
  CHECK(finished["call"].text() == "c1");
}

TEST_CASE("a journal's agents come back with how they ended") {
  const Recalled recalled =
      recall_agents({record("agent.started", {{"agent_id", "agent_1"}, {"agent", "helper"}}),
                     record("agent.finished", {{"agent_id", "agent_1"}, {"status", "failed"}})},
                    {AgentType{.name = "helper"}}, "model");
  REQUIRE(recalled.agents.size() == 1);
  CHECK(recalled.agents[0].status() == "failed");
  CHECK(recalled.agents[0].can_resume);
}
