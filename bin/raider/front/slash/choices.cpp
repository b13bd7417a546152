#include "front/slash/choices.h"

#include "common/raider/engine_options.h"
#include "config/save.h"
#include "front/menu.h"

namespace raider {
namespace {

std::string switch_model(Conversation& c, const std::string& name) {
  c.set_model(name);
  if (!c.options.provider.empty()) return fmt::format("The model is now {}.", name);
  try {
    return fmt::format("The model is now {}, saved in {}.", name, save_model(c.settings, name));
  } catch (const Error& error) {
    return fmt::format("The model is now {}, but is not saved: {}", name, error.what());
  }
}

}  // namespace

SlashResult model_command(Conversation& c, const std::string& rest) {
  constexpr std::size_t most_unasked = 20;
  const std::vector<std::string> words = split(rest, ' ');
  if (words.size() == 1 && words[0] != "list") return switch_model(c, rest);
  if (!words.empty() && (words[0] != "list" || words.size() > 2))
    throw UsageError("usage: /model [NAME | list [FILTER]]");

  const EngineChoice& in_use = c.settings.engine;
  Menu menu("Choose a model (window · US dollars per million tokens)");
  std::vector<std::string> lines;
  for (const Json& model : c.stages.engine.query(record("models"))["details"].items()) {
    const std::string id = model["id"].text();
    if (words.size() == 2 && !contains(lower_case(id), lower_case(words[1]))) continue;
    menu.add(id, model_detail(model), "/model " + id, id == in_use.model);
    lines.emplace_back(trim(fmt::format("{:<32} {}", id, model_detail(model))));
  }
  const bool offers_menu = words.empty() && !lines.empty();
  if (words.empty() && lines.size() > most_unasked) {
    lines[most_unasked] =
        fmt::format("... and {} more; see /model list", lines.size() - most_unasked);
    lines.resize(most_unasked + 1);
  }
  const std::string text =
      fmt::format("In use: {} {}\n\n{}", in_use.engine, in_use.model, join(lines, "\n"));
  return SlashReply{text, offers_menu ? Json::object({{"menu", menu.json()}}) : Json()};
}

SlashResult effort_command(Conversation& c, const std::string& rest) {
  const std::vector<std::string> levels = effort_levels();
  if (!rest.empty() && !is_among(rest, levels))
    throw UsageError("usage: /effort [LEVEL], with one of {}", join(levels, ", "));
  if (!rest.empty()) c.set_effort(rest);
  const std::string used = c.stages.engine.query(record("stats"))["effort"].text();
  if (rest.empty()) {
    Menu menu("How hard shall the model think?");
    for (const std::string& level : levels) menu.add(level, "", "/effort " + level, level == used);
    return SlashReply{fmt::format("The effort is {}. The levels are {}.",
                                  used.empty() ? "not set" : used, join(levels, ", ")),
                      Json::object({{"menu", menu.json()}})};
  }
  if (used == rest) return fmt::format("The effort is now {}.", rest);
  return fmt::format(
      "The effort is now {}, {}.", rest,
      used.empty() ? "but this model has no such setting" : "which this model takes as " + used);
}

}  // namespace raider
