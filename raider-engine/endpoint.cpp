#include "endpoint.h"

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

/// Adds as much of `end` as `url` does not have yet.
std::string ending_in(const std::string& url, std::string_view end) {
  for (std::size_t size = end.size(); size > 0; size = end.rfind('/', size - 1))
    if (url.ends_with(end.substr(0, size))) return url + std::string(end.substr(size));
  return url + std::string(end);
}

void set_url(Endpoint& endpoint) {
  std::string url = endpoint.options.url;
  // Google's global endpoint has no region in its name.
  if (url.empty()) url = replace_all(endpoint.filled(endpoint.engine.url), "//global-", "//");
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
  endpoint.url = ending_in(url, endpoint.filled(endpoint.engine.url_end));
}

}  // namespace

bool Endpoint::takes(const Attachment& attachment) const {
  if (attachment.refused) return false;
  if (attachment.is_pdf()) return facts.takes_pdfs;
  return facts.takes_images && attachment.media_type.inside().starts_with("image/");
}

std::string Endpoint::filled(std::string_view pattern) const {
  std::string text(pattern);
  for (const auto& [name, value] :
       {std::pair{"region", options.region}, {"project", options.project}}) {
    const std::string blank = fmt::format("{{{}}}", name);
    if (!contains(text, blank)) continue;
    if (value.empty())
      throw Error("the engine '{0}' needs a {1}\nhint: name it with -o {1}=NAME", engine.name,
                  name);
    if (value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
      throw Error("the option '{}' takes only lower-case letters, digits and '-'", name);
    text = replace_all(text, blank, value);
  }
  return replace_all(text, "{model}", replace_all(percent_encode(model), "%40", "@"));
}

void Endpoint::set_model(const std::string& name) {
  model = name;
  facts = find_facts(engine, model, options);
}

Json Endpoint::cache_control() const {
  const bool is_claude = engine.name == "anthropic" || contains(model, "claude");
  if (!engine.takes_cache_control || !options.prompt_cache.value_or(is_claude)) return {};
  Json control = Json::object({{"type", "ephemeral"}});
  return control.set_if_any("ttl", options.prompt_cache_ttl);
}

std::string Endpoint::key_source() const {
  if (!options.api_key_command.empty()) return "the option api_key_command";
  return std::string(engine.key_variable.empty() ? "the option api_key or api_key_command"
                                                 : engine.key_variable);
}

void Endpoint::require_model() const {
  if (model.empty() && options.preset.empty() && !is_scripted())
    throw Error("the engine '{}' has no default model\nhint: name one with -m", engine.name);
}

Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys) {
  const EngineFacts& named = find_engine(choice.engine);
  EngineOptions options = read_engine_options(choice.options);
  const bool switches = options.url.empty() && !named.without_url.empty();
  Endpoint endpoint{.engine = switches ? find_engine(named.without_url) : named,
                    .options = std::move(options)};
  endpoint.engine.name = named.name;
  endpoint.engine.key_variable = named.key_variable;
  endpoint.engine.default_model = named.default_model;
  if (!endpoint.options.keyless) endpoint.key = keys.get(choice.engine);
  endpoint.set_model(choice.model);
  if (!endpoint.is_scripted()) set_url(endpoint);
  return endpoint;
}

}  // namespace raider
