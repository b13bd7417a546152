#include "source.h"

#include "refusal.h"

namespace raider {
namespace {

constexpr const char* well_known_path = "/.well-known/langertha.json";

}  // namespace

bool looks_like_host(std::string_view word) {
  return word.find_first_of(".:[") != std::string_view::npos;
}

Url manifest_url(std::string_view target) {
  try {
    const bool has_scheme = contains(target, "://");
    if (has_scheme && !lower_case(target).starts_with("https://"))
      throw Error("only https is used");
    if (!looks_like_host(target.substr(0, target.find('/'))))
      throw Error("a bare name is an alias");
    if (target.find_first_of("?#") != std::string_view::npos)
      throw Error("it has a query or fragment");
    const Url url = Url::parse(fmt::format("{}{}", has_scheme ? "" : "https://", target));
    if (url.path != "/" && url.path != well_known_path) throw Error("it has a path");
    return Url::parse(url.origin() + well_known_path);
  } catch (const Error& error) {
    // Not quoted, since it may hold a password.
    throw UsageError("{} is no provider host: {}\nhint: give HOST.TLD, HOST:PORT or https://HOST",
                     contains(target, "@") ? "the target" : quote(target), error.what());
  }
}

Fetched fetch_manifest(const Url& url, bool allow_internal) {
  constexpr double seconds = 10;
  return checked_fetch(
      url,
      {.headers = {{"Accept", "application/json"}},
       .seconds = seconds,
       .stall_seconds = seconds,
       .max_bytes = MiB,
       .max_redirects = 3,
       .releases = [=](const std::string&) { return allow_internal; },
       .way_out = "if the provider is your own, use --allow-internal",
       .follows = [](const Url& from, const Url& to) { return from.origin() == to.origin(); }});
}

Manifest manifest_in(const Fetched& fetched) {
  using End = Fetched::End;
  const std::string& url = fetched.url.text;
  if (fetched.end == End::refused || fetched.end == End::diverted)
    throw Refusal("{}", fetched.error);
  if (fetched.end != End::answered)
    throw Error("cannot fetch {}: {}", url, one_line(fetched.error, 300));
  if (!fetched.response.ok())
    throw Error("cannot fetch {}: HTTP status {}", url, fetched.response.status);
  try {
    return Manifest::parse(fetched.response.body);
  } catch (const Error& error) {
    throw Error("invalid manifest at {}: {}", url, error.what());
  }
}

}  // namespace raider
