// A provider's manifest. Nothing is fetched.
#include "manifest.h"

#include <algorithm>

#include "common/text/text.h"
#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  const auto manifest = unless_refused([&] { return Manifest::parse(input); });
  if (!manifest) return;
  Json whole = manifest->to_json();
  require(Manifest::parse(whole.dump()).to_json() == whole, "it reads back the same");
  const std::string claims = whole.erase("extensions").dump();
  require(plain_text(claims) == claims && !contains(replace_all(claims, "\\\\", ""), "\\u00"),
          "its text is safe on a terminal");
  for (const Manifest::Model& model : manifest->models)
    require(
        std::ranges::count(manifest->endpoints, model.endpoint_ref, &Manifest::Endpoint::id) == 1,
        "each model has one endpoint");
  for (const Manifest::Endpoint& endpoint : manifest->endpoints)
    require(Url::parse(endpoint.url.text).origin() == endpoint.url.origin(),
            "a URL keeps its origin when it is read again");
}

}  // namespace raider
