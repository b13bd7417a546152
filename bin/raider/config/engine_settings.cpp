#include "config/engine_settings.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/raider/engine_options.h"
#include "common/raider/engines.h"
#include "common/text/text.h"
#include "config/key_table.h"
#include "config/trust/claims.h"

namespace raider {
namespace {

std::string checked_engine(const Json& name, Keys keys) {
  return choose_engine(Json::object({{"engine", name}}), keys).engine;
}

bool may_hold_secret(const Entry& entry) {
  return is_among(entry.key, {"api_key", "api_key_command", "headers", "extra_body"});
}

/// The `env` settings, in which people name a gateway for Claude Code.
std::map<std::string, std::string> variables_of(const Settings& settings) {
  std::map<std::string, std::string> variables;
  for (const Entry* entry : settings.layers().all("env"))
    variables[entry->name] = entry->value.text();
  return variables;
}

/// A file's `api_key`, `url` and their like outside a section are for the engine that this file
/// names, or else the home file below it.
void bind_to_engines(Entries& entries) {
  std::map<std::string, std::string> engine_of_file;
  for (const Entry* entry : Layers(entries, "").all("engine"))
    if (entry->line != 0) engine_of_file[entry->source] = entry->value.text();
  for (Entry& entry : entries) {
    if (entry.line == 0 || !entry.engine.empty()) continue;
    if (entry.key == "api_key" || is_route_option(entry.key))
      entry.engine = engine_of_file[entry.source];
    if (may_hold_secret(entry) && entry.engine.empty())
      entry.engine = engine_of_file[home_config_name];
  }
}

/// A key that was meant for a `url` must not go to the engine's usual host in its place.
void withhold_keys_of_withheld_urls(Entries& entries, const std::string& engine) {
  const auto is_projects = [&](const Entry& entry, std::string_view key) {
    return entry.key == key && entry.origin == Origin::project &&
           (entry.engine.empty() || entry.engine == engine);
  };
  if (std::ranges::none_of(entries, [&](const Entry& entry) {
        return is_projects(entry, "url") && entry.ignored == awaits_trust;
      }))
    return;
  for (Entry& entry : entries)
    if (may_hold_secret(entry) && is_projects(entry, entry.key))
      entry.ignored = "it goes with a url that awaits trust";
}

/// A key of the home file that names no engine would go to whichever service the project picks.
void guard_home_key(Settings& settings) {
  const Layers layers = settings.layers();
  const Entry* engine = layers.last("engine");
  const auto key = std::ranges::find_if(settings.entries, [&](const Entry& entry) {
    return may_hold_secret(entry) && entry.source == home_config_name && entry.engine.empty() &&
           layers.last(entry.key) == &entry;
  });
  if (engine == nullptr || engine->origin != Origin::project || key == settings.entries.end() ||
      layers.last("url") != nullptr)
    return;
  const std::string& name = engine->value.text();
  if (name == checked_engine({}, settings.keys)) return;
  const std::string line =
      fmt::format("{}: engine: {}, with the {} of {}", engine->source, name, key->key, key->source);
  if (settings.trust.admit(
          make_claim("your api_key for " + name, {line}, Json::array({"api_key", name}))))
    return;
  for (Entry& entry : settings.entries)
    if (may_hold_secret(entry) && entry.source == home_config_name) entry.ignored = awaits_trust;
}

/// A prompt that the project means for a server on this machine must not go to a vendor instead.
void stop_if_local_server_is_withheld(Settings& settings) {
  const auto is_local = [](const std::string& name) {
    return is_among(name, engine_names()) &&
           (name == "replay" || is_loopback_url(find_engine(name).url));
  };
  if (settings.engine.options.has("url") || is_local(settings.engine.engine)) return;
  std::string wanted = settings.engine.engine;
  const Entry* local = nullptr;
  for (const Entry& entry : settings.entries) {
    if (entry.key != "engine" || entry.ignored != awaits_trust) continue;
    wanted = entry.value.text();
    if (is_local(wanted)) local = &entry;
  }
  for (const Entry& entry : settings.entries)
    if ((entry.key == "url" ||
         (entry.key == "env" &&
          contains(find_engine(settings.engine.engine).variables, "url=" + entry.name))) &&
        entry.ignored == awaits_trust && is_loopback_url(entry.value.text()) &&
        (entry.engine.empty() || entry.engine == wanted))
      local = &entry;
  if (local != nullptr)
    settings.trust_needed = fmt::format(
        "{}: its '{}' is for a server on this machine and awaits trust, so the prompt would go to "
        "{} instead\nhint: run 'raider trust', or choose a server with -e and -o url=",
        local->place(), local->title(), settings.engine.engine);
}

}  // namespace

std::string choose_engine_name(const Settings& settings) {
  if (settings.uses_provider) return "";
  const Entry* named = settings.layers().last("engine");
  try {
    return checked_engine(named != nullptr ? named->value : Json(), settings.keys);
  } catch (const ConfigError& error) {
    if (named == nullptr || named->line == 0) throw;
    throw ConfigError("{}: {}", named->place(), error.what());
  }
}

Json Settings::engine_options_for(const std::string& name) const {
  const Layers layers(entries, name);
  Json options = Json::object();
  for (const Entry& entry : entries) {
    if (!layers.counts(entry) || !facts_of(entry.key)->is_for_engine()) continue;
    // What a file holds for the user's own server must not reach a provider's.
    if (uses_provider && is_route_option(entry.key) && entry.source != "-o") continue;
    // As in Claude Code, a key in the environment goes before its helper.
    if (entry.is_from_claude && !keys.get(name).empty()) continue;
    const bool is_path = entry.key == "file" && entry.line != 0;
    options.set(entry.key, is_path ? resolved(entry.value.text()) : entry.value);
  }
  options.erase("model").erase("api_key");
  if (uses_provider) options.erase("url").erase("address").erase("keyless");
  return options;
}

void settle_engine(const Options& options, Settings& settings) {
  if (settings.uses_provider) return;
  const std::string name = settings.engine.engine;
  bind_to_engines(settings.entries);
  withhold_keys_of_withheld_urls(settings.entries, name);
  guard_home_key(settings);

  Json merged = settings.engine_options_for(name);
  merged.set("engine", name).set("model", settings.layers().value("model"));
  // Of a key and a command for one, the later entry is the stronger.
  if (const Entry* key = settings.layers().last("api_key");
      std::greater{}(key, settings.layers().last("api_key_command")))
    merged.set("api_key", key->value);
  settings.engine = choose_engine(merged, settings.keys, variables_of(settings));
  stop_if_local_server_is_withheld(settings);

  const std::string fallback = options.fallback.substr(0, options.fallback.find(':'));
  if (fallback.empty() || fallback == name) return;
  withhold_keys_of_withheld_urls(settings.entries, fallback);
  // This finds its key among the variables of its SDK.
  Json its_own = settings.engine_options_for(fallback);
  choose_engine(its_own.set("engine", fallback), settings.keys, variables_of(settings));
  for (const Entry* entry : Layers(settings.entries, fallback).all("api_key"))
    if (entry->engine == fallback) settings.keys.set(fallback, entry->value.text());
}

}  // namespace raider
