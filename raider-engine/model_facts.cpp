#include "model_facts.h"

#include <algorithm>
#include <cmath>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/install.h"
#include "common/text/text.h"

namespace raider {
namespace {

enum Column { window, output_cap, images, efforts, prices, long_prompt, long_prices };

Json all_models() {
  static const Json engines = Json::parse(read_file(share_path("models.json")))["engines"];
  return engines;
}

Json models_of(const EngineFacts& engine) {
  return all_models()[engine.same_service_as.empty() ? engine.name : engine.same_service_as];
}

/// A snapshot, such as gpt-5.5-2026-04-23, has the row of its model.
Json row_in(const Json& models, const std::string& id) {
  return models[models.has(id) ? id : id.substr(0, id.find("-20"))];
}

/// The row of a model that another engine resells, under a name such as VENDOR/MODEL:VARIANT or
/// us.anthropic.MODEL-v1. Its prices are not those of the reseller.
Json row_elsewhere(const std::string& model) {
  std::string bare = model.substr(model.rfind('/') + 1);
  if (const std::size_t at = bare.find("claude-"); at != std::string::npos)
    bare = bare.substr(at, bare.find("-v", at) - at);
  bare = bare.substr(0, bare.find_first_of(":@"));
  for (const auto& [engine, models] : all_models().members())
    for (const std::string& id : {model, bare, replace_all(bare, ".", "-")})
      if (Json row = row_in(models, id); !row.is_null()) return row;
  return {};
}

void set_efforts(ModelFacts& facts, const std::string& words) {
  facts.efforts = split(words, ' ');
  facts.takes_budget = std::erase(*facts.efforts, "budget") > 0;
  facts.binds_thinking = std::erase(*facts.efforts, "bound") > 0;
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
  const Json own = row_in(models_of(engine), model);
  // A window that the request sets costs the user's own memory.
  const Json row = own.is_null() && !engine.sets_window ? row_elsewhere(model) : own;
  // On a server of the user's own, a hosted model's name says little about its set-up.
  const bool is_guess =
      row.is_null() || (own.is_null() && engine.may_be_local && !options.url.empty());
  ModelFacts facts{
      .window = options.context_size.value_or(row.item(window).integer(engine.assumed_window)),
      .window_is_assumed = !options.context_size && is_guess && !engine.sets_window,
      .is_listed = !own.is_null(),
      .reasons_by_default = !is_guess || (!row.is_null() && engine.dialect != DialectName::chat),
      .takes_images = engine.takes_images && options.images.value_or(row.item(images).flag(true)),
      .prices = prices_of(own.item(prices), options),
      .long_prompt = own.item(long_prompt).integer()};
  facts.takes_pdfs = options.pdfs.value_or(engine.takes_pdfs && facts.takes_images);
  if (row.is_null()) return facts;
  facts.output_cap = row.item(output_cap).integer();
  set_efforts(facts, row.item(efforts).text());
  if (facts.long_prompt > 0) facts.long_prices = prices_of(own.item(long_prices), options);
  return facts;
}

std::vector<std::string> listed_models(const EngineFacts& engine) {
  std::vector<std::string> ids;
  for (const auto& [id, row] : models_of(engine).members()) ids.push_back(id);
  return ids;
}

}  // namespace raider
