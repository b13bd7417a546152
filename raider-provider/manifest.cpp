#include "manifest.h"

#include <set>

#include "common/text/text.h"
#include "fields.h"
#include "refusal.h"

namespace raider {
namespace {

constexpr const char* kind = "langertha-provider";
constexpr std::size_t max_model_id = 256;

class Reader {
 public:
  [[nodiscard]] Manifest manifest(const Json& json) const {
    if (!json.is_object()) throw Error("it must be a JSON object");
    if (!json.has("schema_version")) throw Error("missing field 'schema_version'");
    if (json["schema_version"].number() != 1)
      throw Error("unsupported schema_version {}; raider reads version 1",
                  quote(json["schema_version"].dump()));
    const Fields fields(json, {"schema_version", "kind", "provider_id", "issuer", "endpoints"},
                        {"auth", "models", "extensions"});
    if (fields.text("kind") != kind)
      throw Error("'kind' must be '{}', not {}", kind, quote(fields.text("kind")));
    Manifest result{.extensions = fields.object("extensions")};
    result.endpoints = entries(fields, "endpoints", &Reader::endpoint);
    result.auth = entries(fields, "auth", &Reader::auth);
    result.models = entries(fields, "models", &Reader::model);
    result.provider_id = fields.text("provider_id", provider_id_);
    result.issuer = fields.text("issuer");
    url(fields, "issuer");
    if (result.endpoints.empty()) throw Error("'endpoints' must have at least one entry");
    return result;
  }

 private:
  template <class Entry>
  std::vector<Entry> entries(const Fields& fields, std::string_view name,
                             Entry (Reader::*read)(const Json&) const) const {
    std::vector<Entry> result;
    for (const Json& item : fields.list(name)) {
      try {
        result.push_back((this->*read)(item));
      } catch (const Error& error) {
        throw Error("{}[{}]: {}", name, result.size(), error.what());
      }
    }
    return result;
  }

  Url url(const Fields& fields, std::string_view name) const {
    const std::string text = fields.text(name, url_);
    try {
      return Url::parse(text);
    } catch (const Error& error) {
      throw Error("'{}' is no usable URL: {}", name, error.what());
    }
  }

  [[nodiscard]] Manifest::Endpoint endpoint(const Json& json) const {
    const Fields fields(json, {"id", "dialect", "base_url"}, {"auth_ref"});
    return {.id = fields.text("id", id_),
            .dialect = fields.text("dialect", token_),
            .base_url = fields.text("base_url"),
            .url = url(fields, "base_url"),
            .auth_ref = json.has("auth_ref") ? fields.text("auth_ref", id_) : ""};
  }

  [[nodiscard]] Manifest::Auth auth(const Json& json) const {
    const Fields fields(json, {"id", "type"});
    return {.id = fields.text("id", id_), .type = fields.text("type", token_)};
  }

  [[nodiscard]] Manifest::Model model(const Json& json) const {
    const Fields fields(json, {"id", "endpoint_ref"}, {"capabilities"});
    Manifest::Model result{.id = fields.text("id"),
                           .endpoint_ref = fields.text("endpoint_ref", id_)};
    if (!is_model_id(result.id))
      throw Error("'id' must be 1 to {} visible characters, not {}", max_model_id,
                  quote(result.id));
    for (const auto& [name, value] : fields.object("capabilities").members()) {
      if (!capability_.matches_whole(name)) throw Error("{} is no capability name", quote(name));
      if (!value.is_flag() && value.number(-1) != 0 && value.number(-1) != 1)
        throw Error("the capability '{}' must be true or false", name);
      result.capabilities[name] = value.flag() || value.number() == 1;
    }
    return result;
  }

  [[nodiscard]] bool is_model_id(const std::string& id) const {
    if (count_characters(id) > max_model_id) return false;
    if (ascii_.matches_whole(id)) return true;
    // It takes milliseconds to compile, and few manifests need it.
    static const Regex visible(R"([\pL\pM\pN\pP\pS\p{Zs}]+)");
    return visible.matches_whole(id);
  }

  const Shape id_{Regex("[A-Za-z0-9][A-Za-z0-9._-]{0,63}"), "up to 64 letters, digits and . _ -"};
  const Shape token_{Regex("[a-z][a-z0-9_-]{0,63}"), "up to 64 lower-case letters, digits and _ -"};
  const Shape provider_id_{Regex("[a-z0-9][a-z0-9._-]{0,127}"),
                           "up to 128 lower-case letters, digits and . _ -"};
  const Shape url_{Regex(R"([!"$->@-~]+)"), "a URL in ASCII without a query or fragment"};
  const Regex capability_{"[a-z][a-z0-9_]{0,63}"};
  const Regex ascii_{"[ -~]+"};
};

void link_references(Manifest& manifest) {
  std::map<std::string, std::string> auth_types;
  for (const Manifest::Auth& auth : manifest.auth)
    if (!auth_types.emplace(auth.id, auth.type).second)
      throw Error("duplicate auth id '{}'", auth.id);
  std::set<std::string> endpoints;
  for (Manifest::Endpoint& endpoint : manifest.endpoints) {
    if (!endpoints.insert(endpoint.id).second)
      throw Error("duplicate endpoint id '{}'", endpoint.id);
    if (endpoint.auth_ref.empty()) continue;
    if (!auth_types.contains(endpoint.auth_ref))
      throw Error("the endpoint '{}' refers to the unknown auth '{}'", endpoint.id,
                  endpoint.auth_ref);
    endpoint.auth_type = auth_types[endpoint.auth_ref];
  }
  std::set<std::pair<std::string, std::string>> offers;
  for (const Manifest::Model& model : manifest.models) {
    if (!endpoints.contains(model.endpoint_ref))
      throw Error("the model {} refers to the unknown endpoint '{}'", quote(model.id),
                  model.endpoint_ref);
    if (!offers.emplace(model.id, model.endpoint_ref).second)
      throw Error("duplicate model {} on the endpoint '{}'", quote(model.id), model.endpoint_ref);
  }
}

}  // namespace

Manifest Manifest::parse(std::string_view text) {
  static const Reader reader;  // its patterns cost more than a manifest does
  Manifest manifest = reader.manifest(parse_strictly(text));
  link_references(manifest);
  return manifest;
}

Json Manifest::to_json() const {
  Json endpoint_list = Json::array();
  for (const Endpoint& endpoint : endpoints) {
    Json entry = Json::object(
        {{"id", endpoint.id}, {"dialect", endpoint.dialect}, {"base_url", endpoint.base_url}});
    endpoint_list.push(entry.set_if_any("auth_ref", endpoint.auth_ref));
  }
  Json auth_list = Json::array();
  for (const auto& [id, type] : auth) auth_list.push(Json::object({{"id", id}, {"type", type}}));
  Json model_list = Json::array();
  for (const Model& model : models) {
    Json flags = Json::object();
    for (const auto& [name, is_claimed] : model.capabilities) flags.set(name, is_claimed);
    model_list.push(Json::object(
        {{"id", model.id}, {"endpoint_ref", model.endpoint_ref}, {"capabilities", flags}}));
  }
  return Json::object({{"schema_version", 1},
                       {"kind", kind},
                       {"provider_id", provider_id},
                       {"issuer", issuer},
                       {"endpoints", endpoint_list},
                       {"auth", auth_list},
                       {"models", model_list},
                       {"extensions", extensions}});
}

}  // namespace raider
