#include "model_list.h"

#include <algorithm>
#include <cmath>

#include "common/text/text.h"

namespace raider {
namespace {

std::optional<std::int64_t> first_count(std::initializer_list<Json> counts) {
  for (const Json& count : counts)
    if (count.integer() > 0) return std::min<std::int64_t>(count.integer(), 1'000'000'000);
  return std::nullopt;
}

/// OpenRouter states USD per token, as strings.
std::optional<Prices> prices_in(const Json& pricing) {
  const auto input = parse_number(pricing["prompt"].text());
  const auto output = parse_number(pricing["completion"].text());
  if (input < 0 || output < 0) return std::nullopt;
  const auto per_million = [](double price) { return std::round(price * 1e12) / 1e6; };
  return Prices{.input = per_million(*input), .output = per_million(*output)};
}

ListedModel model_in(const Json& model) {
  const std::string id =
      (model.is_string() ? model : model[model.has("id") ? "id" : "name"]).text();
  return {.id = id.substr(id.starts_with("models/") ? 7 : 0),
          .window = first_count({model["context_length"], model["max_input_tokens"],
                                 model["max_model_len"], model["context_window"],
                                 model["max_context_length"], model["inputTokenLimit"],
                                 model["meta"]["n_ctx"]}),
          .output_cap = first_count({model["max_tokens"], model["max_completion_tokens"],
                                     model["outputTokenLimit"],
                                     model["top_provider"]["max_completion_tokens"]}),
          .prices = prices_in(model["pricing"]),
          .is_llama_cpp = model["owned_by"] == "llamacpp"};
}

}  // namespace

std::vector<ListedModel> models_in(const Json& page) {
  std::vector<ListedModel> models;
  for (const Json& list : {page["data"], page["models"], page["endpoints"], page}) {
    for (const Json& item : list.items())
      if (ListedModel model = model_in(item); !model.id.empty()) models.push_back(std::move(model));
    if (!list.empty()) break;
  }
  return models;
}

std::int64_t ollama_window(const Json& shown, std::int64_t usual) {
  for (const std::string& line : split(shown["parameters"].text(), '\n'))
    if (const auto words = split(line, ' '); words.size() == 2 && words[0] == "num_ctx")
      if (const auto window = first_count({parse_integer(words[1])})) return *window;
  const Json info = shown["model_info"];
  return std::min(
      usual,
      first_count({info[info["general.architecture"].text() + ".context_length"]}).value_or(usual));
}

Json model_details(const Endpoint& endpoint, const ListedModel& model) {
  // The options that override the data are about the chosen model alone.
  const ModelFacts facts =
      model.id == endpoint.model ? endpoint.facts : find_facts(endpoint.engine, model.id, {});
  Json details = Json::object({{"id", model.id}});
  const bool is_ours =
      facts.is_listed || (model.id == endpoint.model && endpoint.options.context_size);
  if (model.window && !is_ours)
    details.set("window", model.window);
  else if (!facts.window_is_assumed)
    details.set("window", facts.window);
  if (const auto prices = facts.prices ? facts.prices : model.prices)
    details.set("input_price", prices->input).set("output_price", prices->output);
  return details.set_if_any("efforts", facts.efforts);
}

}  // namespace raider
