#include "config/provider.h"

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/raider/install.h"

namespace raider {
namespace {

/// The settings have wiped some variables already.
std::string variable(const Keys& keys, const std::string& name) {
  const auto found = keys.withheld().find(name);
  return found != keys.withheld().end() ? found->second : get_env(name).value_or("");
}

Json flags_of(const Options& options) {
  Json flags = options.engine.assignments();
  flags.merge(options.engine.named());
  if (flags.has("engine") || flags.has("url"))
    throw UsageError(
        "--provider chooses the engine and its URL, so -e, -o engine= and -o url= do not go with "
        "it");
  return flags;
}

Captured resolve(const Options& options, const std::string& model) {
  Command command{.argv = {find_program("raider-provider"), "resolve", "--json", "--model=" + model,
                           "--provider-endpoint=" + options.provider_endpoint},
                  .environment = {{"GNUTLS_NO_IMPLICIT_INIT", "1"}},
                  .group = Group::ours};
  if (options.allow_internal) command.argv.emplace_back("--allow-internal");
  command.argv.insert(command.argv.end(), {"--", options.provider});
  return capture(command, "", {.yields_to_signal = true});
}

ProviderFailure failure(const Options& options, Exit exit, const std::string& error,
                        const Json& answer) {
  Json document = Json::object({{"version", format_version},
                                {"status", answer["status"] == "refused" ? "refused" : "failed"},
                                {"reason", "provider"},
                                {"provider", options.provider},
                                {"elapsed", answer["elapsed"].number()},
                                {"error", error}});
  return {exit, error, document.set_if_any("location", answer["location"])};
}

void switch_engine(Settings& settings, const Json& answer, const std::string& key) {
  const std::string& engine = answer["engine"].text();
  Json engine_options = settings.engine_options_for(engine);
  engine_options.set("url", answer["url"])
      .set("address", answer["address"])
      .set("keyless", key.empty());
  settings.engine = {.engine = engine, .model = answer["model"].text(), .options = engine_options};
  settings.keys.set(engine, key);
  settings.keys.wipe_environment();
  for (const std::string& warning : answer["warnings"].strings())
    settings.warnings.push_back(warning);
}

}  // namespace

void hide_alias_keys(Settings& settings) {
  for (const auto& [alias, entry] : settings.providers.members())
    if (entry.has("credential_env"))
      settings.keys.add_secret(variable(settings.keys, entry["credential_env"].text()));
  if (!settings.providers.empty()) settings.keys.wipe_environment();
}

std::optional<ProviderFailure> activate_provider(const Options& options, Settings& settings) {
  hide_alias_keys(settings);
  if (options.provider.empty()) return std::nullopt;
  const Captured resolved = resolve(options, flags_of(options)["model"].text());
  const Json answer = Json::try_parse(resolved.out).value_or(Json());
  if (answer.has("error"))
    return failure(options, static_cast<Exit>(resolved.status.code), answer["error"].text(),
                   answer);
  if (!resolved.ok() || !answer.has("address"))
    return failure(options, Exit::failed, "raider-provider " + resolved.problem(), answer);

  const std::string& name = answer["credential_env"].text();
  std::string key = options.engine.key();
  if (key.empty() && !name.empty()) key = trim(variable(settings.keys, name));
  if (key.empty() && answer.has("auth"))
    return failure(
        options, Exit::usage,
        fmt::format("the endpoint '{}' needs a key\nhint: {}give it with -k",
                    answer["endpoint"].text(), name.empty() ? "" : "set " + name + ", or "),
        answer);
  // No configured `url` applies here, so another engine's key could go to the wrong host.
  const std::string& engine = answer["engine"].text();
  if (!options.fallback.empty() && options.fallback.substr(0, options.fallback.find(':')) != engine)
    return failure(
        options, Exit::usage,
        fmt::format(
            "--fallback cannot leave the provider\nhint: name another of its models, as {}:MODEL",
            engine),
        answer);
  switch_engine(settings, answer, answer.has("auth") ? key : "");
  return std::nullopt;
}

}  // namespace raider
