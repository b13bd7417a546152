#include "agents/role.h"

namespace raider {

Json Role::to_json() const {
  return Json::object({{"id", id},
                       {"type", type},
                       {"depth", depth},
                       {"caller_session", caller_session},
                       {"mission", mission},
                       {"engine", engine.engine},
                       {"model", engine.model},
                       {"options", engine.options},
                       {"tools", tools},
                       {"offered", offered},
                       {"legacy", legacy},
                       {"is_read_only", is_read_only},
                       {"may_ask", may_ask},
                       {"worktree", worktree},
                       {"session_fields", session_fields}});
}

Role Role::from_json(const Json& json) {
  return {.id = json.string("id"),
          .type = json.string("type"),
          .depth = json["depth"].integer(),
          .caller_session = json["caller_session"].text(),
          .mission = json["mission"].text(),
          .engine = {json.string("engine"), json["model"].text(), json["options"]},
          .tools = json["tools"],
          .offered = json["offered"].strings(),
          .legacy = json["legacy"],
          .is_read_only = json["is_read_only"].flag(),
          .may_ask = json["may_ask"].flag(),
          .worktree = json["worktree"].text(),
          .session_fields = json["session_fields"]};
}

}  // namespace raider
