#pragma once

#include <array>

#include "common/os/paths.h"
#include "policy/decide.h"
#include "unit.h"

namespace raider {

/// A policy for the root /p, on a disk without symlinks or files, and a tool of each shape.
class PolicyFixture {
 public:
  using Texts = std::vector<std::string>;

  PolicyFixture(Mode mode, const Texts& allow, const Texts& deny = {}) {
    Settings settings{.root = "/p", .repository = "/p", .home = "/h"};
    settings.permissions.mode = mode;
    for (const std::string& rule : allow)
      settings.permissions.rules.push_back({Rule::Kind::allow, rule, "test"});
    for (const std::string& rule : deny)
      settings.permissions.rules.push_back({Rule::Kind::deny, rule, "test"});
    policy = Policy::from(settings, RuleParser(tools_));
  }

  [[nodiscard]] std::string run(const std::string& command) const { return verdict(0, command); }
  [[nodiscard]] std::string read(const std::string& path) const { return verdict(1, path); }
  [[nodiscard]] std::string write(const std::string& path) const { return verdict(2, path); }
  [[nodiscard]] std::string fetch(const std::string& url) const { return verdict(3, url); }

  Policy policy;

 private:
  [[nodiscard]] std::string verdict(std::size_t tool, const std::string& argument) const {
    const Disk disk{.resolve =
                        [](Texts paths) {
                          for (std::string& path : paths) path = normal_path(path);
                          return paths;
                        },
                    .expand = [](const std::string&, const std::string&) { return Texts{}; }};
    const PolicyCall call = examine(policy, tools_[tool], Json::object({{"it", argument}}), disk);
    constexpr std::array names{"allow", "ask", "deny"};
    return names.at(static_cast<std::size_t>(decide(policy, call).verdict));
  }

  std::vector<Tool> tools_{{.name = "shell", .effect = Effect::code, .command_argument = "it"},
                           {.name = "look", .effect = Effect::read, .path_arguments = {"it"}},
                           {.name = "save", .effect = Effect::write, .path_arguments = {"it"}},
                           {.name = "get", .effect = Effect::network, .url_argument = "it"}};
};

}  // namespace raider
