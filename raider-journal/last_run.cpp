#include "last_run.h"

namespace raider {

void LastRun::add(const Entry& entry) {
  if (entry.type == "session.created") inherited_ = entry.json()["last_run"];
  if (entry.type == "permission.mode") later_mode_ = entry.json()["to"];
  if (entry.type != "run.started") return;
  started_ = entry.line;
  later_mode_ = nullptr;
}

Json LastRun::to_json() const {
  const Json started = started_.empty() ? inherited_ : Json::parse(started_);
  Json facts = Json::object();
  for (const char* key : {"engine", "model", "url", "provider", "permission_mode", "sandbox"})
    if (started[key].is_string()) facts.set(key, started[key]);
  facts.set_if_any("model", started["session_model"].text());
  return facts.set_if_any("permission_mode", later_mode_.text());
}

std::size_t LastRun::known_damage() const {
  return started_.empty() ? 0
                          : static_cast<std::size_t>(Json::parse(started_)["damaged"].integer());
}

}  // namespace raider
