#include "vocabulary.h"

#include "common/net/address.h"
#include "common/raider/engines.h"
#include "common/text/text.h"
#include "refusal.h"

namespace raider {

std::string engine_of(std::string_view dialect) {
  for (const EngineFacts& engine : engine_table())
    if (!dialect.empty() && engine.in_manifest == dialect) return std::string(engine.name);
  return "";
}

std::vector<std::string> warnings_about(const Manifest& manifest, const std::string& origin) {
  const std::vector<std::string> capabilities = split(
      "chat streaming tools_native tools_hermes tool_choice_auto tool_choice_any tool_choice_none "
      "tool_choice_named parallel_tool_use response_format_json_object response_format_json_schema "
      "reasoning_effort thinking_budget temperature seed system_prompt response_size prompt_cache "
      "prompt_cache_key server_tools image_input",
      ' ');
  std::vector<std::string> warnings;
  if (Url::parse(manifest.issuer).origin() != origin)
    warnings.push_back(
        fmt::format("the issuer {} is not the origin that the manifest came from, {}",
                    quote(manifest.issuer), origin));
  for (const Manifest::Endpoint& endpoint : manifest.endpoints) {
    const auto warn = [&](const std::string& text) {
      warnings.push_back(fmt::format("the endpoint '{}' {}", endpoint.id, text));
    };
    if (engine_of(endpoint.dialect).empty() && endpoint.dialect != "lmstudio")
      warn(fmt::format("has the unknown dialect '{}'", endpoint.dialect));
    if (endpoint.url.scheme == "http") warn("uses plain http");
    const std::string& host = endpoint.url.host;
    if (const auto [name, reach] = classify_address(host); is_address(host) && reach != Reach::open)
      warn(fmt::format("is on the {} address {}", name, host));
  }
  for (const auto& [id, type] : manifest.auth)
    if (type != api_key_auth)
      warnings.push_back(
          fmt::format("the auth '{}' has the type '{}', which raider cannot supply", id, type));
  for (const Manifest::Model& model : manifest.models)
    for (const auto& [name, is_claimed] : model.capabilities)
      if (!is_among(name, capabilities))
        warnings.push_back(
            fmt::format("the model {} names the unknown capability '{}', which counts as absent",
                        quote(model.id), name));
  return warnings;
}

std::vector<std::string> notes_about(const Manifest& manifest) {
  std::vector<std::string> names;
  for (const auto& [name, value] : manifest.extensions.members()) names.push_back(quote(name));
  if (names.empty()) return {};
  return {fmt::format("the extensions {} are inert: nothing in them is interpreted or run",
                      join(names, ", "))};
}

}  // namespace raider
