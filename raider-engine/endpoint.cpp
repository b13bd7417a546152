#include "endpoint.h"

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

void set_url(Endpoint& endpoint) {
  std::string url = endpoint.options.url;
  if (url.empty()) url = endpoint.engine.url;
  if (url.empty())
    throw Error("the engine '{}' needs a url\nhint: name it with -o url=URL", endpoint.engine.name);
  // Left to guess, libcurl would send the key unencrypted.
  if (!url.starts_with("http://") && !url.starts_with("https://"))
    throw Error("the option 'url' must start with http:// or https://");
  if (const std::size_t mark = url.find('?'); mark != std::string::npos) {
    endpoint.query = url.substr(mark + 1);
    url.erase(mark);
  }
  while (url.ends_with('/')) url.pop_back();
  if (!url.ends_with(endpoint.engine.url_end)) url += endpoint.engine.url_end;
  endpoint.url = std::move(url);
}

}  // namespace

bool Endpoint::takes(const Attachment& attachment) const {
  if (attachment.refused) return false;
  if (attachment.is_pdf()) return facts.takes_pdfs;
  return facts.takes_images && attachment.media_type.inside().starts_with("image/");
}

Json Endpoint::cache_control() const {
  const bool is_claude = engine.name == "anthropic" || contains(model, "claude");
  if (!engine.takes_cache_control || !options.prompt_cache.value_or(is_claude)) return {};
  Json control = Json::object({{"type", "ephemeral"}});
  return control.set_if_any("ttl", options.prompt_cache_ttl);
}

std::string Endpoint::key_source() const {
  return std::string(engine.key_variable.empty() ? "the option api_key" : engine.key_variable);
}

void Endpoint::require_key() const {
  if (key.empty() && engine.needs_key && options.url.empty() && !options.keyless)
    throw Error("no API key for '{}'\nhint: set {}, or choose another engine with -e", engine.name,
                key_source());
}

void Endpoint::require_model() const {
  if (model.empty() && options.preset.empty() && !is_scripted())
    throw Error("the engine '{}' has no default model\nhint: name one with -m", engine.name);
}

Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys) {
  Endpoint endpoint{.engine = find_engine(choice.engine),
                    .model = choice.model,
                    .options = read_engine_options(choice.options)};
  if (!endpoint.options.keyless) endpoint.key = keys.get(choice.engine);
  endpoint.facts = find_facts(endpoint.engine, endpoint.model, endpoint.options);
  if (!endpoint.is_scripted()) set_url(endpoint);
  return endpoint;
}

}  // namespace raider
