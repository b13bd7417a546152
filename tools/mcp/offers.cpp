#include "offers.h"

#include "common/os/error.h"
#include "common/text/words.h"
#include "names.h"

namespace raider {
namespace {

constexpr std::size_t max_description_characters = 8000;

Offer offer_of(const ServerEntry& server, const Json& listed) {
  const std::string own_name = listed["name"].text();
  if (own_name.empty()) throw Error("it has no name");
  const Json text = listed[listed.has("description") ? "description" : "title"];
  Offer offer{.name = qualified_name(server.name, own_name), .own_name = own_name};
  offer.description = Json::object(
      {{"name", offer.name}, {"description", cut_middle(text.text(), max_description_characters)}});
  return offer;
}

}  // namespace

Offer Offer::tool(const ServerEntry& server, const Json& listed) {
  Offer offer = offer_of(server, listed);
  Json schema = listed.has("inputSchema") ? listed["inputSchema"] : Json::object();
  if (!schema.is_object() || (schema.has("type") && schema["type"] != "object"))
    throw Error("its 'inputSchema' does not describe an object");
  if (const std::string name = shortened_name(offer.name); name != offer.name) {
    // So that a rule or hook for the whole name still applies.
    offer.description.set("claude", Json::object({{"names", Json::array({offer.name})}}));
    offer.description.set("name", offer.name = name);
  }
  schema.set("type", "object").erase("$schema");
  offer.description.set("parameters", std::move(schema))
      .set("server", server_part(server.name))
      .set("effect", "network")
      .set("timeout", server.start_seconds + server.call_seconds)
      .set_if_any("deferrable",
                  !server.is_always_loaded && !listed["_meta"]["anthropic/alwaysLoad"].flag())
      .set_if_any("concurrent", listed["annotations"]["readOnlyHint"].flag());
  return offer;
}

Offer Offer::prompt(const ServerEntry& server, const Json& listed) {
  Offer offer = offer_of(server, listed);
  Json arguments = Json::array();
  for (const Json& argument : listed["arguments"].items())
    arguments.push(Json::object({{"name", argument.string("name")},
                                 {"description", argument["description"].text()},
                                 {"required", argument["required"].flag()}}));
  offer.description.set("arguments", arguments);
  return offer;
}

Json prompt_arguments(const Offer& prompt, std::string_view line) {
  const std::vector<std::string> words = split_arguments(line);
  const std::vector<Json> declared = prompt.description["arguments"].items();
  std::string usage = "/" + prompt.name;
  std::string missing;
  Json arguments = Json::object();
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const std::string name = declared[i]["name"].text();
    const bool is_required = declared[i]["required"].flag();
    usage += is_required ? " " + name : " [" + name + "]";
    if (i < words.size()) arguments.set(name, words[i]);
    if (i >= words.size() && is_required && missing.empty()) missing = name;
  }
  if (!missing.empty()) throw Error("missing the argument '{}'\nhint: {}", missing, usage);
  if (words.size() > declared.size())
    throw Error("too many arguments\nhint: {}, with quotes around one that has spaces", usage);
  return arguments;
}

}  // namespace raider
