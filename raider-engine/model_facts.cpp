#include "model_facts.h"

#include <algorithm>
#include <cmath>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/install.h"

namespace raider {
namespace {

enum Column { window, output_cap, images, prices, long_prompt, long_prices };

/// The row of a model that another engine resells, perhaps as VENDOR/MODEL. Its prices are not
/// those of the reseller.
Json row_elsewhere(const Json& engines, const std::string& model) {
  const std::string bare = model.substr(model.rfind('/') + 1);
  for (const auto& [name, engine] : engines.members())
    for (const std::string& id : {model, bare, replace_all(bare, ".", "-")})
      if (engine["models"].has(id)) return engine["models"][id];
  return {};
}

std::optional<Prices> prices_of(const Json& listed, const EngineOptions& options) {
  if (listed.is_null() && !options.input_price && !options.output_price) return std::nullopt;
  if (listed.is_null() && !(options.input_price && options.output_price))
    throw Error("the options 'input_price' and 'output_price' go together for an unlisted model");
  const double input = options.input_price.value_or(listed.item(0).number());
  // The cache's prices are multiples of the input's.
  const double scale = listed.is_null() ? 1 : input / listed.item(0).number();
  const auto cached = [&](std::size_t column) {
    return listed.item(column).is_number() ? listed.item(column).number() * scale : input;
  };
  Prices all{input, options.output_price.value_or(listed.item(1).number()), cached(2), cached(3)};
  if (options.prompt_cache_ttl == "1h" && all.cache_write > input) all.cache_write = 2 * input;
  all.cache_read = options.cache_read_price.value_or(all.cache_read);
  all.cache_write = options.cache_write_price.value_or(all.cache_write);
  return all;
}

}  // namespace

std::optional<double> ModelFacts::cost_of(const Usage& usage) const {
  if (usage.cost || !prices) return usage.cost;
  const Prices& price = long_prices && usage.input_tokens > long_prompt ? *long_prices : *prices;
  const double read = usage.cache_read_tokens.value_or(0);
  const double written = usage.cache_write_tokens.value_or(0);
  const double millionths = std::max(0.0, usage.input_tokens - read - written) * price.input +
                            read * price.cache_read + written * price.cache_write +
                            usage.output_tokens * price.output;
  return std::round(millionths * 1e4) / 1e10;
}

ModelFacts find_facts(const EngineFacts& engine, const std::string& model,
                      const EngineOptions& options) {
  const Json engines = Json::parse(read_file(share_path("models.json")))["engines"];
  const Json own = engines[engine.same_service_as.empty() ? engine.name : engine.same_service_as]
                          ["models"][model];
  // A window that the request sets costs the user's own memory.
  const Json row = own.is_null() && !engine.sets_window ? row_elsewhere(engines, model) : own;
  ModelFacts facts{
      .window = options.context_size.value_or(row.item(window).integer(engine.assumed_window)),
      .window_is_assumed = !options.context_size && row.is_null() && !engine.sets_window,
      .takes_images = engine.takes_images && options.images.value_or(row.item(images).flag(true)),
      .prices = prices_of(own.item(prices), options),
      .long_prompt = own.item(long_prompt).integer()};
  facts.takes_pdfs = options.pdfs.value_or(engine.takes_pdfs && facts.takes_images);
  if (!row.is_null()) facts.output_cap = row.item(output_cap).integer();
  if (facts.long_prompt > 0) facts.long_prices = prices_of(own.item(long_prices), options);
  return facts;
}

}  // namespace raider
