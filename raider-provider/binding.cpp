#include "binding.h"

#include <set>

#include "common/digest/digest.h"
#include "common/regex/regex.h"
#include "common/text/text.h"
#include "refusal.h"

namespace raider {
namespace {

/// Stored fingerprints depend on every byte of this.
std::string fingerprint_of(const Manifest& manifest, const Binding& binding) {
  Json endpoints = Json::object();
  for (const Manifest::Endpoint& endpoint : manifest.endpoints)
    endpoints.set(
        endpoint.id,
        Json::object({{"origin", endpoint.url.origin()},
                      {"dialect", endpoint.dialect},
                      {"auth", endpoint.auth_type.empty() ? Json() : endpoint.auth_type}}));
  const Json consent = Json::object({{"view", "raider-provider-consent-1"},
                                     {"origin", binding.origin},
                                     {"issuer", manifest.issuer},
                                     {"provider_id", manifest.provider_id},
                                     {"endpoints", endpoints}});
  return sha256_hex(Json::object({{"pin", "raider-provider-binding-2"},
                                  {"consent", sha256_hex(consent.dump())},
                                  {"allow_internal", binding.allow_internal ? "1" : "0"},
                                  {"credential_env", binding.credential_env}})
                        .dump());
}

std::string required_text(const Json& entry, std::string_view name) {
  std::string text = entry[name].is_number() ? entry[name].dump() : entry[name].text();
  if (text.empty()) throw Error("it has no '{}'", name);
  return text;
}

std::string checked_origin(const std::string& text) {
  if (!Regex("https://[^/?#]+").matches_whole(text))
    throw Error("'origin' is not https://HOST:PORT");
  try {
    return Url::parse(text).origin();
  } catch (const Error& error) {
    throw Error("'origin' is no usable URL: {}", error.what());
  }
}

}  // namespace

bool is_alias(std::string_view name) {
  return Regex("[a-z0-9][a-z0-9_-]{0,31}").matches_whole(name);
}

bool is_variable_name(std::string_view name) {
  return Regex("[A-Za-z_][A-Za-z0-9_]{0,127}").matches_whole(name);
}

bool allows_internal(const Json& entry) {
  const Json value = entry["allow_internal"];
  return value.flag() || value.number() == 1 || value == "1";
}

Binding Binding::of(const Manifest& manifest, const std::string& origin,
                    const std::string& credential_env, bool allow_internal) {
  Binding binding{.origin = origin,
                  .issuer = manifest.issuer,
                  .credential_env = credential_env,
                  .allow_internal = allow_internal,
                  .provider_id = manifest.provider_id};
  std::set<std::string> types;
  for (const Manifest::Endpoint& endpoint : manifest.endpoints) {
    const std::string& type = endpoint.auth_type;
    if (!type.empty()) types.insert(type);
    binding.endpoints[endpoint.id] =
        fmt::format("{} at {} with {}", endpoint.dialect, endpoint.url.origin(),
                    type.empty() ? "no auth" : type);
  }
  binding.auth.assign(types.begin(), types.end());
  binding.fingerprint = fingerprint_of(manifest, binding);
  return binding;
}

Binding Binding::from_json(const Json& entry) {
  if (!entry.is_object()) throw Error("it is no mapping");
  Binding binding{.origin = checked_origin(required_text(entry, "origin")),
                  .issuer = required_text(entry, "issuer"),
                  .auth = entry["auth"].strings(),
                  .credential_env = entry["credential_env"].text(),
                  .allow_internal = allows_internal(entry),
                  .pinned_at = entry["pinned_at"].text(),
                  .fingerprint = required_text(entry, "fingerprint"),
                  .provider_id = entry["provider_id"].text()};
  if (!entry["auth"].is_array()) throw Error("'auth' is no list");
  if (entry.has("credential_env") && !is_variable_name(binding.credential_env))
    throw Error("'credential_env' is no variable name");
  for (const auto& [id, facts] : entry["endpoints"].members()) binding.endpoints[id] = facts.text();
  return binding;
}

Json Binding::to_json() const {
  Json entry = Json::object({{"origin", origin},
                             {"issuer", issuer},
                             {"auth", auth},
                             {"allow_internal", allow_internal ? 1 : 0},
                             {"pinned_at", pinned_at},
                             {"fingerprint", fingerprint}});
  Json known;
  for (const auto& [id, facts] : endpoints) known.set(id, facts);
  entry.set_if_any("credential_env", credential_env).set_if_any("provider_id", provider_id);
  return entry.set_if_any("endpoints", known);
}

std::vector<std::string> Binding::changes_to(const Binding& now) const {
  std::vector<std::string> changes;
  const auto compare = [&](const std::string& what, const std::string& was, const std::string& is) {
    if (was != is)
      changes.push_back(fmt::format("{} was {}, now {}", what,
                                    was.empty() ? "none" : one_line(was, 200),
                                    is.empty() ? "none" : one_line(is, 200)));
  };
  compare("the origin", origin, now.origin);
  compare("the issuer", issuer, now.issuer);
  compare("the auth", join(auth, ", "), join(now.auth, ", "));
  compare("the credential variable", credential_env, now.credential_env);
  compare("allow_internal", allow_internal ? "1" : "0", now.allow_internal ? "1" : "0");
  if (!provider_id.empty()) compare("the provider id", provider_id, now.provider_id);
  if (!endpoints.empty()) {
    std::map<std::string, std::pair<std::string, std::string>> both;
    for (const auto& [id, facts] : endpoints) both[id].first = facts;
    for (const auto& [id, facts] : now.endpoints) both[id].second = facts;
    for (const auto& [id, facts] : both)
      compare("the endpoint " + quote(id), facts.first, facts.second);
  }
  if (changes.empty() && fingerprint != now.fingerprint)
    changes.push_back(
        fmt::format("the fingerprint differs: {}the entry's origin, credential_env, allow_internal "
                    "or fingerprint was edited",
                    endpoints.empty() ? "an endpoint or the provider id has changed, or " : ""));
  return changes;
}

}  // namespace raider
