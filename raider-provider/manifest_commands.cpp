// The commands that read a manifest and store nothing.
#include <cmath>

#include "aliases.h"
#include "choice.h"
#include "commands.h"
#include "common/os/clock.h"
#include "output.h"
#include "refusal.h"
#include "source.h"
#include "vocabulary.h"

namespace raider {
namespace {

Fetched timed_fetch(const Url& url, bool allow_internal, Json& document) {
  const double start = steady_seconds();
  Fetched fetched = fetch_manifest(url, allow_internal);
  document.set("elapsed", std::round((steady_seconds() - start) * 1000) / 1000)
      .set_if_any("address", fetched.address)
      .set_if_any("location", fetched.location);
  return fetched;
}

void check_pin(const std::string& alias, const Binding& pinned, const Manifest& manifest) {
  const auto changes = pinned.changes_to(
      Binding::of(manifest, pinned.origin, pinned.credential_env, pinned.allow_internal));
  if (!changes.empty())
    throw Refusal(
        "the alias '{0}' is not what was accepted: {1}\n"
        "hint: to accept it anew, run 'raider provider add {0} {2}{3}{4}'",
        alias, one_line(join(changes, "; "), 2000), pinned.origin,
        pinned.credential_env.empty() ? "" : " --credential-env " + pinned.credential_env,
        pinned.allow_internal ? " --allow-internal" : "");
}

std::string resolve(const Invocation& given, Json& document) {
  const std::string& name = given.words[0];
  std::optional<Binding> pinned;
  if (!looks_like_host(name)) pinned = Aliases().binding(name);
  if (pinned && given.allow_internal)
    throw UsageError(
        "--allow-internal does not go with an alias\nhint: give it to 'raider provider add'");
  const Url url = manifest_url(pinned ? pinned->origin : name);
  const Fetched fetched =
      timed_fetch(url, pinned ? pinned->allow_internal : given.allow_internal, document);
  const Manifest manifest = manifest_in(fetched);
  if (pinned) check_pin(name, *pinned, manifest);

  // The endpoint has the manifest's origin, so the address that was checked for one serves both.
  const auto [model, endpoint] = choose(manifest, url.origin(), given.model, given.endpoint);
  std::vector<std::string> warnings;
  if (const auto tools = model->capabilities.find("tools_native");
      tools == model->capabilities.end() || !tools->second)
    warnings.push_back(fmt::format(
        "the model '{}' does not declare tools_native, and raider works through tool calls",
        model->id));
  document.set("engine", engine_of(endpoint->dialect))
      .set("model", model->id)
      .set("endpoint", endpoint->id)
      .set("url", endpoint->url.text)
      .set_if_any("auth", endpoint->auth_type)
      .set_if_any("credential_env", pinned ? pinned->credential_env : "")
      .set("warnings", warnings);
  std::string text;
  for (const char* field :
       {"engine", "model", "endpoint", "url", "address", "auth", "credential_env"})
    if (document.has(field)) text += row(field, document[field].text());
  return text + labelled("warning", warnings);
}

}  // namespace

Exit inspect_command(const Invocation& given) {
  const Url url = manifest_url(given.words[0]);
  return report(given.format, [&](Json& document) {
    const Fetched fetched = timed_fetch(url, given.allow_internal, document);
    document.set("url", url.text).set("redirects", fetched.redirects);
    if (fetched.response.status != 0) document.set("final_url", fetched.url.text);
    const Manifest manifest = manifest_in(fetched);
    const auto warnings = warnings_about(manifest, url.origin());
    const auto notes = notes_about(manifest);
    document.set("manifest", manifest.to_json()).set("warnings", warnings).set("notes", notes);
    return row("manifest", fmt::format("{} ({})", fetched.url.text, fetched.address)) +
           describe_endpoints(manifest) + describe_models(manifest) +
           labelled("warning", warnings) + labelled("note", notes);
  });
}

Exit resolve_command(const Invocation& given) {
  return report(given.format, [&](Json& document) {
    return resolve(given, document.set("provider", given.words[0]));
  });
}

}  // namespace raider
