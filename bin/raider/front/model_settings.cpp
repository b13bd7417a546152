#include "front/model_settings.h"

#include "common/raider/engine_options.h"

namespace raider {

Json change_model_settings(Conversation& c, const std::string& model, const std::string& effort) {
  if (!model.empty()) c.set_model(model);
  if (!effort.empty()) c.set_effort(effort);
  Json settings = Json::object({{"model", c.settings.engine.model}});
  if (const Json used = c.stages.engine.query(record("stats"))["effort"]; used.is_string())
    settings.set("effort", used).set("efforts", effort_levels());
  return settings;
}

Json offered_models_of(Conversation& c) {
  const Json listed = c.stages.engine.query(record("models", {{"or_listed", true}}));
  return Json::object({{"models", listed["details"]}});
}

}  // namespace raider
