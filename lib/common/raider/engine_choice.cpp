#include "common/raider/engine_choice.h"

#include "common/os/environment.h"
#include "common/raider/engines.h"
#include "common/text/text.h"

namespace raider {
namespace {

Json typed_value(const std::string& key, const std::string& value) {
  if (is_among(key, {"engine", "model", "api_key", "url", "file"})) return value;
  const auto json = Json::try_parse(value);
  return json && !json->is_null() && !json->is_string() ? *json : Json(value);
}

/// YAML reads a model named 3 or a key made of digits as a number.
std::string as_text(const Json& value) { return value.is_number() ? value.dump() : value.text(); }

std::string_view engine_by_key(const Keys& keys) {
  for (const EngineFacts& engine : engine_table())
    if (engine.is_chosen_by_key && !keys.get(std::string(engine.name)).empty()) return engine.name;
  return engine_table().front().name;
}

}  // namespace

std::vector<Option> EngineFlags::options() {
  const auto name = [this](const char* key) {
    return [this, key](const std::string& value) { named_.set_if_any(key, value); };
  };
  const auto assign = [this](const std::string& pair) {
    const std::size_t equals = pair.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError("-o takes KEY=VALUE, not '{}'", pair);
    const std::string key = pair.substr(0, equals);
    assignments_.set(key, typed_value(key, pair.substr(equals + 1)));
  };
  return {
      {"-e, --engine NAME", "the provider; default: the first with a key", name("engine")},
      {"-m, --model NAME", "the model; default: a cheap one", name("model")},
      {"-k, --api-key KEY", "the key, instead of the engine's variable", name("api_key")},
      {"-o, --option KEY=VALUE", "an engine option, such as url=...; repeatable", assign},
  };
}

Json engine_options_from_environment() {
  Json options = Json::object();
  options.set_if_any("engine", get_env("RAIDER_ENGINE"));
  options.set_if_any("model", get_env("RAIDER_MODEL"));
  options.set_if_any("url", get_env("RAIDER_URL"));
  if (const auto file = get_env("RAIDER_REPLAY")) options.set("engine", "replay").set("file", file);
  return options;
}

EngineChoice choose_engine(Json options, Keys& keys) {
  EngineChoice choice{.engine = as_text(options["engine"]), .model = as_text(options["model"])};
  if (choice.engine.empty()) choice.engine = engine_by_key(keys);
  const EngineFacts& engine = find_engine(choice.engine);
  if (choice.model.empty()) choice.model = engine.default_model;
  // Another dialect of the same service takes its key, but never to another address.
  const std::string service(engine.same_service_as);
  if (!service.empty() && !options.has("url") && keys.get(choice.engine).empty())
    keys.set(choice.engine, keys.get(service));
  if (options.has("api_key")) keys.set(choice.engine, as_text(options["api_key"]));
  choice.options.merge(options.erase("engine").erase("model").erase("api_key"));
  return choice;
}

}  // namespace raider
