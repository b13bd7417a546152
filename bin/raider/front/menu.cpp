#include "front/menu.h"

#include <fmt/core.h>

#include "common/text/text.h"

namespace raider {

void Menu::add(const std::string& label, const std::string& detail, const std::string& value,
               bool is_current) {
  Json choice = Json::object({{"label", label}, {"value", value}});
  choices_.push(choice.set_if_any("detail", detail).set_if_any("current", is_current));
}

Json Menu::json() const {
  Json menu = json_;
  return menu.set_if_any("choices", choices_);
}

std::string Menu::text() const {
  std::string lines = json_["title"].text() + '\n';
  for (const Json& choice : choices_.items()) {
    const std::string line = fmt::format("{}  {}  {}", choice["value"].text(),
                                         choice["label"].text(), choice["detail"].text());
    lines.append(trim(line)) += '\n';
  }
  return lines;
}

std::string model_detail(const Json& details) {
  std::vector<std::string> facts;
  if (const std::int64_t window = details["window"].integer(); window > 0)
    facts.push_back(window >= 1'000'000 ? fmt::format("{:.2g}M", static_cast<double>(window) / 1e6)
                                        : fmt::format("{}k", window / 1000));
  if (details.has("input_price"))
    facts.push_back(fmt::format("${:g} in, ${:g} out", details["input_price"].number(),
                                details["output_price"].number()));
  return join(facts, " · ");
}

}  // namespace raider
