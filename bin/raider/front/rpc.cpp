#include "front/rpc.h"

#include <fcntl.h>

#include "config/provider.h"
#include "front/rpc_server.h"

namespace raider {

Exit run_rpc(Control& control, const Options& options, Settings& settings) {
  Stages stages(control, options, settings);
  stages.supervisor.connect(options, settings);
  const Exit exit = RpcServer(stages, options, settings, std::nullopt).serve();
  return stages.finish(exit);
}

Exit run_subagent(Control& control, const Options& given, Keys keys) {
  for (const int inherited : {uplink_descriptor, slots_descriptor})
    ::fcntl(inherited, F_SETFD, FD_CLOEXEC);
  const Role role =
      Role::from_json(Json::parse(read_all(Fd(role_descriptor).get(), max_line_size, "the role")));
  Options options = given;
  options.mission = role.mission;
  options.session_fields = role.session_fields;
  const std::string key = keys.get(role.engine.engine);
  Settings settings = Settings::load(options, std::move(keys));
  hide_alias_keys(settings);
  settings.engine = role.engine;
  settings.hooks = role.rights.hooks;
  settings.environment = role.rights.environment;
  settings.agents = role.limits;
  settings.keys.set(role.engine.engine, key);

  Stages stages(control, options, settings);
  LineWriter up(control.poller(), Fd::duplicate(uplink_descriptor));
  const auto lose_caller = [&](auto&&...) { control.lose_caller(); };
  stages.supervisor.uplink = [&](const Json& record) { up.send(record); };
  RpcServer server(stages, options, settings, role);
  const auto take = [&](const Json& record) {
    // What a tool or a tool runner sent comes with the id of a call.
    if (record["type"] == "rights" && !record.has("call"))
      server.conversation().inheritance.receive(Rights::from_json(record));
    else
      stages.supervisor.receive(record);
  };
  const RecordReader down(control.poller(), Fd(uplink_descriptor),
                          {.on_record = take, .on_malformed = lose_caller, .on_end = lose_caller});
  const Exit exit = stages.finish(server.serve());
  if (const Json worktree = server.conversation().worktree; down.ended() && !worktree.is_null())
    unlock_worktree(settings.root, worktree["path"].text());
  return exit;
}

}  // namespace raider
