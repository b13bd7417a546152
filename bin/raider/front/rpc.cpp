#include "front/rpc.h"

#include <fcntl.h>

#include "config/provider.h"
#include "front/rpc_server.h"

namespace raider {

Exit run_rpc(EventLoop& event_loop, const Options& options, Settings& settings) {
  Stages stages(event_loop, options, settings);
  stages.supervisor.connect(options, settings);
  const Exit exit = RpcServer(stages, options, settings, std::nullopt).serve();
  return stages.finish(exit);
}

Exit run_subagent(EventLoop& event_loop, const Options& given, Keys keys) {
  for (const int inherited : {uplink_descriptor, slots_descriptor})
    ::fcntl(inherited, F_SETFD, FD_CLOEXEC);
  const AgentSpec agent_spec = AgentSpec::from_json(
      Json::parse(read_all(Fd(spec_descriptor).get(), max_line_size, "the agent's specification")));
  Options options = given;
  options.mission = agent_spec.mission;
  options.session_fields = agent_spec.session_fields;
  const std::string key = keys.get(agent_spec.engine.engine);
  Settings settings = Settings::load(options, std::move(keys));
  hide_alias_keys(settings);
  settings.engine = agent_spec.engine;
  settings.hooks = agent_spec.rights.hooks;
  settings.environment = agent_spec.rights.environment;
  settings.agents = agent_spec.limits;
  settings.keys.set(agent_spec.engine.engine, key);

  Stages stages(event_loop, options, settings);
  LineWriter up(event_loop.poller(), Fd::duplicate(uplink_descriptor));
  const auto lose_caller = [&](auto&&...) { event_loop.lose_caller(); };
  stages.supervisor.uplink = [&](const Json& record) { up.send(record); };
  RpcServer server(stages, options, settings, agent_spec);
  const auto take = [&](const Json& record) {
    // What a tool or a tool runner sent comes with the id of a call.
    if (record["type"] == "rights" && !record.has("call"))
      server.conversation().receive_rights(Rights::from_json(record));
    else
      stages.supervisor.receive(record);
  };
  const RecordReader down(event_loop.poller(), Fd(uplink_descriptor),
                          {.on_record = take, .on_malformed = lose_caller, .on_end = lose_caller});
  const Exit exit = stages.finish(server.serve());
  if (const Json worktree = server.conversation().worktree; down.ended() && !worktree.is_null())
    unlock_worktree(settings.root, worktree["path"].text());
  return exit;
}

}  // namespace raider
