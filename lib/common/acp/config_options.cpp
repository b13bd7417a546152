#include "common/acp/config_options.h"

#include <algorithm>

#include "common/acp/modes.h"
#include "common/jsonrpc/peer.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// This stands for the effort while none is asked for.
constexpr const char* unset_effort = "default";

Json choice(const std::string& value) { return Json::object({{"value", value}, {"name", value}}); }

bool offers(const Json& choices, const std::string& value) {
  return std::ranges::any_of(choices.items(),
                             [&](const Json& one) { return one["value"].text() == value; });
}

Json picker(const char* id, const char* name, const char* category, const std::string& current,
            Json choices) {
  if (!offers(choices, current)) choices.push(choice(current));
  return Json::object({{"id", id},
                       {"name", name},
                       {"category", category},
                       {"type", "select"},
                       {"currentValue", current},
                       {"options", choices}});
}

Json mode_choices() {
  Json choices = Json::array();
  for (Json mode : acp_modes("")["availableModes"].items()) {
    const Json id = mode["id"];
    choices.push(mode.set("value", id).erase("id"));
  }
  return choices;
}

}  // namespace

Json AcpConfigOptions::to_json() const {
  Json pickers = Json::array();
  if (!mode.empty()) pickers.push(picker("mode", "Mode", "mode", mode, mode_choices()));
  if (model.empty()) return pickers;
  Json choices = Json::array();
  std::vector<std::string> levels = efforts;
  for (const Json& one : models.items()) {
    choices.push(choice(one["id"].text()));
    if (one["id"].text() == model && one.has("efforts")) levels = one["efforts"].strings();
  }
  pickers.push(picker("model", "Model", "model", model, choices));
  if (levels.empty()) return pickers;
  choices = Json::array();
  for (const std::string& level : levels) choices.push(choice(level));
  return pickers.push(
      picker("effort", "Effort", "thought_level", effort.empty() ? unset_effort : effort, choices));
}

void AcpConfigOptions::choose(const std::string& id, const std::string& value) {
  const auto fits = [&](const Json& one) {
    return one["id"].text() == id && offers(one["options"], value);
  };
  if (std::ranges::none_of(to_json().items(), fits))
    throw RpcError(RpcError::invalid_params, fmt::format("this session offers no {} '{}'",
                                                         one_line(id, 40), one_line(value, 100)));
  if (id == "mode") mode = value;
  if (id == "model") model = value;
  if (id == "effort" && value != unset_effort) effort = value;
}

}  // namespace raider
