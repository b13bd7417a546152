#include "common/raider/engine_choice.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/raider/engine_options.h"
#include "common/raider/engines.h"
#include "common/text/text.h"

namespace raider {
namespace {

Json typed_value(const std::string& key, const std::string& value) {
  if (is_among(key, {"engine", "model", "api_key", "url", "file", "api_key_command"})) return value;
  const auto json = Json::try_parse(value);
  return json && !json->is_null() && !json->is_string() ? *json : Json(value);
}

/// YAML reads a model named 3 or a key made of digits as a number.
std::string as_text(const Json& value) { return value.is_number() ? value.dump() : value.text(); }

/// OLLAMA_HOST is the address that the server listens on, such as "0.0.0.0" or ":8000".
std::string ollama_url(std::string host) {
  if (contains(host, "://")) return replace_all(host, "//0.0.0.0", "//127.0.0.1");
  if (host.starts_with(':')) host.insert(0, "127.0.0.1");
  const bool has_port = contains(host, ":") && !host.ends_with(']');
  if (!has_port) host.insert(std::min(host.find('/'), host.size()), ":11434");
  return ollama_url("http://" + host);
}

Json headers_in_lines(const std::string& lines) {
  Json headers;
  for (const std::string& line : split(lines, '\n'))
    if (const std::size_t colon = line.find(':'); colon != std::string::npos)
      headers.set(trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
  return headers;
}

/// The options that the variables of the engine's SDK give. Of two for one option, the first wins.
Json options_in_variables(const EngineFacts& engine, const Keys& keys,
                          const std::map<std::string, std::string>& environment) {
  const auto value_of = [&](const std::string& name) {
    for (const auto* known : {&environment, &keys.withheld()})
      if (const auto found = known->find(name); found != known->end()) return found->second;
    return get_env(name).value_or("");
  };
  Json options = Json::object();
  for (const std::string& pair : split(engine.variables, ' ')) {
    const std::vector<std::string> words = split(pair, '=');
    if (!options.has(words[0])) options.set_if_any(words[0], trim(value_of(words[1])));
  }
  if (options.has("headers")) options.set("headers", headers_in_lines(options["headers"].text()));
  if (options.has("url") && engine.dialect == DialectName::ollama)
    options.set("url", ollama_url(options["url"].text()));
  // The vendor's own address is no gateway.
  if (const std::string usual(engine.url);
      is_among(options["url"].text(), {usual, usual + "/"}) && engine.needs_key)
    options.erase("url");
  return options;
}

std::string_view engine_by_key(const Keys& keys) {
  const auto has_variable = [&](const EngineFacts& engine, const char* option) {
    return options_in_variables(engine, keys, {}).has(option);
  };
  for (const EngineFacts& engine : engine_table())
    if (!keys.get(std::string(engine.name)).empty() || has_variable(engine, "token"))
      return engine.name;
  for (const char* option : {"api_key", "url"})
    for (const EngineFacts& engine : engine_table())
      if (has_variable(engine, option)) return engine.name;
  return engine_table().front().name;
}

void settle_key(const EngineFacts& engine, const Json& options, const Json& variables, Keys& keys) {
  const std::string name(engine.name);
  // Another dialect of the same service takes its key, but never to an address of its own.
  if (!engine.same_service_as.empty() && !options.has("url") && keys.get(name).empty())
    keys.set(name, keys.get(std::string(engine.same_service_as)));
  if (keys.get(name).empty() && variables.has("api_key"))
    keys.set(name, variables["api_key"].text());
  // A gateway gets its token, and not the vendor's key beside it.
  if (variables.has("token") && (keys.get(name).empty() || variables.has("url")))
    keys.set(name, "Bearer " + variables["token"].text());
  if (options.has("api_key")) keys.set(name, as_text(options["api_key"]));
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
  const auto effort = [this](const std::string& level) {
    if (!is_among(level, effort_levels()))
      throw UsageError("unknown effort '{}'\nhint: choose one of {}", level,
                       join(effort_levels(), ", "));
    named_.set("effort", level);
  };
  return {
      {"-e, --engine NAME", "the provider; default: the first with a key", name("engine")},
      {"-m, --model NAME", "the model; default: a cheap one", name("model")},
      {"--effort off|low|medium|high|max", "how hard it thinks; default: medium", effort},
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

EngineChoice choose_engine(Json options, Keys& keys,
                           const std::map<std::string, std::string>& environment) {
  const std::string name = as_text(options["engine"]);
  const EngineFacts& engine = find_engine(name.empty() ? engine_by_key(keys) : name);
  Json variables = options_in_variables(engine, keys, environment);
  settle_key(engine, options, variables, keys);
  if (options.has("api_key")) options.erase("api_key_command");
  if (variables.has("headers") && options["headers"].is_object()) {
    Json headers = variables["headers"];
    options.set("headers", headers.merge(options["headers"]));
  }
  for (const auto& [option, value] : variables.erase("token").members())
    if (!options.has(option)) options.set_if_any(option, value);
  for (const char* option : {"headers", "extra_body"}) learn_secrets_in(options[option], keys);

  EngineChoice choice{.engine = std::string(engine.name),
                      .model = full_model_name(engine, as_text(options["model"]))};
  const bool asks_server = engine.may_be_local && (options.has("url") || !engine.needs_key);
  if (choice.model.empty() && !asks_server) choice.model = engine.default_model;
  choice.options.merge(options.erase("engine").erase("model").erase("api_key"));
  return choice;
}

void learn_secrets_in(const Json& members, Keys& keys) {
  for (const auto& [name, value] : members.members()) {
    learn_secrets_in(value, keys);
    const auto is_in_name = [lower = lower_case(name)](const char* word) {
      return contains(lower, word);
    };
    const auto marks = {"auth",     "key",    "token",      "secret",
                        "password", "cookie", "credential", "signature"};
    if (std::ranges::none_of(marks, is_in_name)) continue;
    // The first word of "Bearer TOKEN" is no secret.
    keys.add_secret(value.text().substr(value.text().find(' ') + 1));
  }
}

}  // namespace raider
