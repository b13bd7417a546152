#include <algorithm>

#include "cli/commands.h"
#include "config/explain.h"
#include "stages/engine.h"

namespace raider {
namespace {

std::string cell(const Json& number) {
  if (number.is_null()) return "-";
  return number.is_integer() ? number.dump() : fmt::format("{:g}", number.number());
}

std::string table_of(const Json& models, const std::string& chosen) {
  constexpr std::size_t longest_id = 80;
  std::size_t width = 5;
  for (const Json& model : models.items())
    width = std::max(width, one_line(model["id"].text(), longest_id).size());
  std::string text = fmt::format("  {:<{}}  {:>8}  {:>7}  {:>7}  EFFORTS\n", "MODEL", width,
                                 "WINDOW", "$/M IN", "$/M OUT");
  for (const Json& model : models.items())
    text += fmt::format("{} {:<{}}  {:>8}  {:>7}  {:>7}  {}\n",
                        model["id"].text() == chosen ? '*' : ' ',
                        one_line(model["id"].text(), longest_id), width, cell(model["window"]),
                        cell(model["input_price"]), cell(model["output_price"]),
                        model.has("efforts") ? join(model["efforts"].strings(), " ") : "-");
  return text;
}

}  // namespace

Exit run_models(EventLoop& event_loop, const Options& options, const Settings& settings) {
  const Json reply =
      Engine(event_loop, settings, "").query(record("models", {{"or_listed", true}}));
  const Json models = reply.has("details") ? reply["details"] : Json::array();
  if (reply.has("warning")) warn("this list is from raider's own data: " + reply["warning"].text());
  if (options.is_machine_output())
    return print_reports(options, {{.key = "engine", .data = settings.engine.engine},
                                   {.key = "model", .data = settings.engine.model},
                                   {.key = "models", .data = models}});
  print(table_of(models, settings.engine.model));
  return Exit::ok;
}

}  // namespace raider
