#include "policy/gate.h"

#include "common/paths.h"

namespace raider {

std::optional<std::string> Gate::admit(Launch& launch) {
  launch.root = policy_.roots.front();
  launch.context.set("roots", policy_.roots);
  launch.context.set("interactive", person_ != nullptr && person_->is_there());
  const Decision decision = decide(policy_, {*launch.tool, launch.arguments, paths_of(launch)});
  if (decision.verdict == Decision::Verdict::allow) return std::nullopt;
  if (decision.verdict == Decision::Verdict::ask) return ask(launch, decision);
  return refuse(launch, "mode",
                fmt::format("{}; {} would allow it", decision.reason, decision.way_out));
}

std::vector<CallPath> Gate::paths_of(const Launch& launch) {
  if (!needs_paths(policy_, *launch.tool)) return {};
  std::vector<std::string> named;
  for (const std::string& argument : launch.tool->path_arguments)
    for (const std::string& path : launch.arguments[argument].strings()) named.push_back(path);
  const std::vector<std::string> real = stages_.supervisor.resolve(launch.root, named);
  std::vector<CallPath> paths;
  paths.reserve(named.size());
  for (std::size_t i = 0; i < named.size(); ++i)
    paths.push_back({normal_path(join_path(launch.root, named[i])), real[i]});
  return paths;
}

std::optional<std::string> Gate::ask(const Launch& launch, const Decision& decision) {
  const bool can_ask = launch.context["interactive"].flag();
  Json asked = event("permission.asked", launch);
  asked.set("reason", decision.reason).set("tool_source", launch.tool->source);
  if (can_ask) asked.set_if_any("preview", stages_.supervisor.preview(launch));
  stages_.output.emit(asked);

  const std::optional<Json> answer = can_ask ? person_->answer_to(launch.call) : std::nullopt;
  if (!answer)
    return refuse(launch, "noninteractive",
                  fmt::format("{} and nobody can be asked; {} would allow it", decision.reason,
                              decision.way_out));
  if ((*answer)["answer"] != "once" && (*answer)["answer"] != "session") {
    const std::string why = (*answer)["reason"].text();
    return refuse(launch, "user", "the user said no" + (why.empty() ? "" : ": " + why));
  }
  Json granted = event("permission.granted", launch);
  stages_.output.emit(granted.set("scope", "once"));
  return std::nullopt;
}

Json Gate::event(std::string_view type, const Launch& launch) const {
  return record(
      type, {{"call", launch.call}, {"tool", launch.tool->name}, {"mode", name_of(policy_.mode)}});
}

std::string Gate::refuse(const Launch& launch, std::string_view by, const std::string& reason) {
  Json denied = event("permission.denied", launch);
  denied.set("by", by).set("reason", reason).set("tool_source", launch.tool->source);
  stages_.output.emit(denied);
  if (!stages_.output.has_presenter())
    warn(fmt::format("refused '{}': {}", launch.tool->name, reason));
  denied_.push(
      Json::object({{"call", launch.call}, {"tool", launch.tool->name}, {"reason", reason}}));
  return fmt::format("Permission to use {} was refused: {}", launch.tool->name, reason);
}

}  // namespace raider
