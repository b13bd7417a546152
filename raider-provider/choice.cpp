#include "choice.h"

#include <algorithm>
#include <set>

#include "common/text/text.h"
#include "refusal.h"
#include "vocabulary.h"

namespace raider {
namespace {

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t limit = 4000;
  return one_line(join({names.begin(), names.end()}, ", "), limit);
}

std::string endpoints_of(const std::vector<Choice>& offers) {
  std::set<std::string> ids;
  for (const Choice& offer : offers) ids.insert(offer.endpoint->id);
  return listed(ids);
}

std::string model_id(const Manifest& manifest, const std::string& wish) {
  std::set<std::string> ids;
  for (const Manifest::Model& model : manifest.models) ids.insert(model.id);
  if (ids.empty()) throw Error("the manifest lists no models");
  if (wish.empty() && ids.size() == 1) return *ids.begin();
  if (ids.contains(wish)) return wish;
  throw UsageError("the manifest {}\nhint: choose with -m from {}",
                   wish.empty() ? "lists several models" : "does not list the model " + quote(wish),
                   listed(ids));
}

Choice only_offer(const Manifest& manifest, const std::string& id, const std::string& wish) {
  std::vector<Choice> offers;
  for (const Manifest::Model& model : manifest.models)
    if (model.id == id)
      offers.push_back({&model, &*std::ranges::find(manifest.endpoints, model.endpoint_ref,
                                                    &Manifest::Endpoint::id)});
  if (!wish.empty()) {
    for (const Choice& offer : offers)
      if (offer.endpoint->id == wish) return offer;
    throw UsageError("the model '{}' is not on the endpoint {}\nhint: it is on {}", id, quote(wish),
                     endpoints_of(offers));
  }
  const Choice first = offers.front();
  std::erase_if(offers,
                [](const Choice& offer) { return engine_of(offer.endpoint->dialect).empty(); });
  if (offers.size() > 1)
    throw Error(
        "the model '{}' is on several endpoints: {}\nhint: choose one with --provider-endpoint ID",
        id, endpoints_of(offers));
  return offers.empty() ? first : offers.front();
}

}  // namespace

Choice choose(const Manifest& manifest, const std::string& origin, const std::string& model,
              const std::string& endpoint) {
  const Choice choice = only_offer(manifest, model_id(manifest, model), endpoint);
  const Manifest::Endpoint& chosen = *choice.endpoint;
  if (engine_of(chosen.dialect).empty())
    throw Error("cannot run on the endpoint '{}': its dialect '{}' {}", chosen.id, chosen.dialect,
                chosen.dialect == "lmstudio" ? "has no tool calls" : "is unknown");
  if (chosen.url.scheme != "https")
    throw Refusal("refused the endpoint '{}': it is not https", chosen.id);
  if (chosen.url.origin() != origin)
    throw Refusal("refused the endpoint '{}': its origin {} is not the manifest's, {}", chosen.id,
                  chosen.url.origin(), origin);
  if (!chosen.auth_type.empty() && chosen.auth_type != api_key_auth)
    throw Error("cannot run on the endpoint '{}': raider cannot supply the auth type '{}'",
                chosen.id, chosen.auth_type);
  return choice;
}

}  // namespace raider
