#include "front/slash/permissions.h"

#include "common/text/text.h"

namespace raider {

SlashResult permissions_command(Conversation& c, const std::string& rest) {
  if (rest.empty()) return c.gate.report().text;
  const std::string verb = rest.substr(0, rest.find(' '));
  const std::string subject(trim(std::string_view(rest).substr(verb.size())));
  if (const auto mode = mode_named(subject); mode && verb == "mode") {
    c.gate.set_mode(*mode, "/permissions");
    return fmt::format("The mode is now {}.", subject);
  }
  if (verb == "remove" && !subject.empty()) {
    c.gate.remove_rule(subject);
    return fmt::format("Removed {}.", subject);
  }
  if (const auto kind = rule_kind_named(verb); kind && !subject.empty()) {
    c.gate.add_lasting_rule(*kind, subject);
    return fmt::format("Added the {} rule {} for this project.", verb, subject);
  }
  throw UsageError(
      "usage: /permissions [allow|ask|deny|remove RULE | mode MODE]\nhint: the modes are {}",
      mode_names());
}

}  // namespace raider
