// The commands that keep the aliases.
#include <unistd.h>

#include <array>
#include <ctime>

#include "aliases.h"
#include "commands.h"
#include "common/os/clock.h"
#include "common/os/fd.h"
#include "output.h"
#include "refusal.h"
#include "source.h"
#include "vocabulary.h"

namespace raider {
namespace {

bool has_terminal() { return ::isatty(STDIN_FILENO) == 1 && ::isatty(STDOUT_FILENO) == 1; }

bool consents(const std::string& question) {
  print(plain_text(question) + " [y/N] ");
  std::array<char, 4 * KiB> line{};  // a terminal gives one line a read
  return lower_case(trim({line.data(), read_some(STDIN_FILENO, line)})) == "y";
}

/// An entry for `list` and `show`, whatever state it is in.
Json summary_of(const std::string& alias, const Json& entry) {
  Json summary = Json::object({{"alias", alias},
                               {"auth", entry["auth"].strings()},
                               {"allow_internal", allows_internal(entry) ? 1 : 0}});
  for (const char* name : {"origin", "issuer", "credential_env", "pinned_at"})
    summary.set(name, entry[name]);
  try {
    Binding::from_json(entry);
    if (!is_alias(alias)) throw Error("its name is no alias");
  } catch (const Error& error) {
    summary.set("problem", error.what());
  }
  return summary;
}

std::string describe(const Json& summary) {
  const auto field = [&](const char* name) {
    const std::string text = one_line(join(summary[name].strings(), ", "), 300);
    return row(name, text.empty() ? "none" : text);
  };
  std::string text = field("alias") + field("origin") + field("issuer") + field("auth") +
                     field("credential_env") +
                     row("allow_internal", summary["allow_internal"].integer() == 1 ? "yes" : "no");
  for (const char* name : {"pinned_at", "fingerprint", "problem"})
    if (!summary[name].text().empty()) text += field(name);
  return text;
}

void check_credential(const Binding& binding) {
  if (!binding.auth.empty() && binding.credential_env.empty())
    throw UsageError(
        "the endpoints ask for auth ({})\nhint: name the key's variable with --credential-env NAME",
        join(binding.auth, ", "));
  if (binding.auth.empty() && !binding.credential_env.empty())
    throw UsageError("no endpoint asks for auth\nhint: leave out --credential-env");
}

std::vector<std::string> changes_by(const Binding& binding, const Json& old_entry) {
  if (old_entry.is_null()) return {};
  try {
    return Binding::from_json(old_entry).changes_to(binding);
  } catch (const Error&) {
    return {"this replaces an entry that is not well-formed"};
  }
}

}  // namespace

Exit add_command(const Invocation& given) {
  const std::string& alias = given.words[0];
  if (!is_alias(alias))
    throw UsageError("{} is no alias\nhint: use up to 32 lower-case letters, digits, - and _",
                     quote(alias));
  // Not quoted: a common slip is to give the key itself.
  if (given.credential_env && !is_variable_name(*given.credential_env))
    throw UsageError("--credential-env takes the name of a variable, such as ACME_API_KEY");
  const Url url = manifest_url(given.words[1]);
  const Aliases aliases;
  if (!has_terminal()) throw Error("cannot ask for consent: stdin or stdout is no terminal");

  const Manifest manifest = manifest_in(fetch_manifest(url, given.allow_internal));
  Binding binding =
      Binding::of(manifest, url.origin(), given.credential_env.value_or(""), given.allow_internal);
  check_credential(binding);
  print(plain_text(fmt::format(
      "{}{}\nTo be pinned, with the provider's id and each endpoint's origin, dialect and "
      "auth:\n{}{}\n",
      describe_endpoints(manifest), labelled("warning", warnings_about(manifest, url.origin())),
      describe(summary_of(alias, binding.to_json())),
      labelled("changed", changes_by(binding, aliases.entries()[alias])))));
  if (!consents(binding.credential_env.empty()
                    ? fmt::format("Store '{}'?", alias)
                    : fmt::format("Store '{}', and let it send ${} to {}?", alias,
                                  binding.credential_env, binding.origin)))
    throw Error("nothing was stored: the answer was not y");
  binding.pinned_at = utc_text(std::time(nullptr));
  aliases.store(alias, binding);
  print(fmt::format("Stored in {}. Use it with: raider --provider {}\n", aliases.path(), alias));
  return Exit::ok;
}

Exit list_command(const Invocation& given) {
  const Aliases aliases;
  return report(given.format, [&](Json& document) {
    std::vector<Json> summaries;
    std::vector<std::string> texts;
    for (const auto& [alias, entry] : aliases.entries().members())
      texts.push_back(describe(summaries.emplace_back(summary_of(alias, entry))));
    document.set("providers", summaries);
    return texts.empty() ? "No provider aliases are stored.\n" : join(texts, "\n");
  });
}

Exit show_command(const Invocation& given) {
  const Json entry = Aliases().entry(given.words[0]);
  Json summary = summary_of(given.words[0], entry);
  summary.set("fingerprint", entry["fingerprint"]);
  return report(given.format, [&](Json& document) {
    document.set("provider", summary);
    return describe(summary);
  });
}

Exit remove_command(const Invocation& given) {
  const std::string& alias = given.words[0];
  const Aliases aliases;
  const Json summary = summary_of(alias, aliases.entry(alias));
  if (!given.yes && !has_terminal())
    throw Error("cannot ask whether to remove {}: there is no terminal\nhint: add --yes",
                quote(alias));
  if (!given.yes && !consents(describe(summary) + "\nRemove it?"))
    throw Error("nothing was removed: the answer was not y");
  aliases.remove(alias);
  print(fmt::format("Removed {} from {}.\n", quote(alias), aliases.path()));
  return Exit::ok;
}

}  // namespace raider
