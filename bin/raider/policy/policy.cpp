#include "policy/policy.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/text/text.h"
#include "config/approvals.h"

namespace raider {

Policy Policy::from(const Settings& settings, const RuleParser& rule_parser) {
  const PermissionSettings& given = settings.permissions;
  Policy policy{.mode = given.mode,
                .mode_source = given.mode_source,
                .root = settings.root,
                .project = settings.root,
                .repository = settings.repository,
                .home = settings.home,
                .additional_directories = given.additional_directories,
                .asks_outside = settings.layout == Layout::claude,
                .sandbox = given.sandbox};
  for (const RuleText& text : given.rules) {
    try {
      policy.rules.push_back(rule_parser.parse(
          text, text.source == Approvals::source ? Rule::Life::always : Rule::Life::settings));
    } catch (const Error& error) {
      const std::string problem =
          fmt::format("'{}' ({}): {}", one_line(text.text, 200), text.source, error.what());
      if (text.kind == Rule::Kind::deny && dynamic_cast<const UnknownTool*>(&error) == nullptr)
        throw ConfigError("cannot use the deny rule {}\nhint: see raider-permissions(7)", problem);
      policy.ignored.push_back("ignoring the rule " + problem);
    }
  }
  return policy;
}

Json Policy::to_json() const {
  Json all = Json::array();
  for (const Rule& rule : rules) all.push(rule.to_json());
  return Json::object({{"mode", name_of(mode)},
                       {"rules", all},
                       {"root", root},
                       {"project", project},
                       {"repository", repository},
                       {"home", home},
                       {"additional_directories", additional_directories},
                       {"asks_outside", asks_outside},
                       {"sandbox", static_cast<int>(sandbox)},
                       {"read_only", is_read_only}});
}

Policy Policy::from_json(const Json& json) {
  const std::optional<Mode> mode = mode_named(json.string("mode"));
  if (!mode) throw Error("unknown permission mode '{}'", json["mode"].text());
  Policy policy{.mode = *mode,
                .mode_source = "the caller",
                .root = json.string("root"),
                .project = json.string("project"),
                .repository = json["repository"].text(),
                .home = json["home"].text(),
                .additional_directories = json["additional_directories"].strings(),
                .asks_outside = json["asks_outside"].flag(),
                .sandbox = static_cast<Sandbox>(json["sandbox"].integer()),
                .is_read_only = json["read_only"].flag()};
  for (const Json& rule : json["rules"].items()) policy.rules.push_back(Rule::from_json(rule));
  return policy;
}

std::vector<std::string> Policy::roots() const {
  std::vector<std::string> all{root};
  all.insert(all.end(), additional_directories.begin(), additional_directories.end());
  return all;
}

bool Policy::holds(const std::string& real_path) const {
  return std::ranges::any_of(roots(), [&](const auto& each) { return is_within(real_path, each); });
}

}  // namespace raider
