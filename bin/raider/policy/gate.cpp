#include "policy/gate.h"

#include "common/paths.h"

namespace raider {

Gate::Gate(Stages& stages, const Settings& settings, const Toolbox&, Person* person)
    : stages_(stages),
      policy_{.mode = settings.permissions.mode, .roots = {settings.root}},
      person_(person),
      was_planning_(policy_.mode == Mode::plan) {}

void Gate::reload(const Settings&, const Toolbox&) {}
bool Gate::allows_unasked(Launch& launch) {
  launch.root = root();
  launch.context.set("roots", policy_.roots);
  return decide(policy_, {*launch.tool, launch.arguments, paths_of(launch)}).verdict ==
         Decision::Verdict::allow;
}
bool Gate::matches(const std::string&, Launch&) { return true; }
Json Gate::request_mode(const Launch&, const Json&) { return Json::object({{"error", "not yet"}}); }
void Gate::set_mode(Mode mode, const std::string&, const std::string&) { policy_.mode = mode; }
void Gate::allow_for_run(const std::vector<std::string>&, const std::string&) {}
Json Gate::end_run() { return std::exchange(denied_, Json::array()); }
void Gate::enter_root(const std::optional<std::string>&) {}
Json Gate::legacy() const { return {}; }
void Gate::inherit(const Json&, bool) {}
std::vector<std::string> Gate::warnings() const { return {}; }
Report Gate::report() const { return {"permissions", "Permissions"}; }
Report permissions_report(const Settings&, const Toolbox&) { return {"permissions", "Permissions"}; }

std::optional<std::string> Gate::admit(Launch& launch, const HookVerdict&) {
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

  const std::optional<Json> answer = can_ask ? person_->answer_to(asked) : std::nullopt;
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
