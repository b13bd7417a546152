#include "endpoint.h"

#include <algorithm>
#include <array>

#include "common/error.h"
#include "dialects/dialect.h"

namespace raider {
namespace {

constexpr std::array engines{
    Engine{.name = "anthropic",
           .dialect = &anthropic_dialect,
           .url = "https://api.anthropic.com",
           .caches_on_request = true},
    Engine{.name = "openai",
           .dialect = &chat_dialect,
           .url = "https://api.openai.com/v1",
           .output_limit_field = "max_completion_tokens"},
};

/// A reasoning model may think this long before its first byte.
constexpr double default_stall_seconds = 300;

std::optional<double> number_option(const Json& options, std::string_view name, double least) {
  const Json value = options[name];
  if (value.is_null()) return std::nullopt;
  if (!value.is_number() || value.number() < least)
    throw Error("the option '{}' must be a number from {}, not {}", name, least, value.dump());
  return value.number();
}

}  // namespace

Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys) {
  const auto* const engine = std::ranges::find(engines, choice.engine, &Engine::name);
  if (engine == engines.end()) throw Error("unknown engine '{}'", choice.engine);
  const Json& options = choice.options;
  Endpoint endpoint{
      .engine = *engine,
      .model = choice.model,
      .url = options.has("url") ? options.string("url") : std::string(engine->url),
      .key = keys.get(choice.engine),
      .temperature = number_option(options, "temperature", 0),
      .stall_seconds =
          number_option(options, "user_agent_timeout", 0.001).value_or(default_stall_seconds)};
  if (number_option(options, "response_size", 1))
    endpoint.output_limit = options["response_size"].integer();
  while (endpoint.url.ends_with('/')) endpoint.url.pop_back();
  // Left to guess, libcurl would send the key unencrypted.
  if (!endpoint.url.starts_with("http://") && !endpoint.url.starts_with("https://"))
    throw Error("the option 'url' must start with http:// or https://");
  if (endpoint.key.empty() && !options.has("url"))
    throw Error("no API key for '{}'\nhint: set {}, or choose another engine with -e",
                choice.engine, Keys::variable_of(choice.engine));
  return endpoint;
}

}  // namespace raider
