// A permission rule on the first line, then the argument of a call. No file is touched.
#include "common/os/paths.h"
#include "fuzz.h"
#include "policy/decide.h"

namespace raider {
namespace {

using Verdict = Decision::Verdict;

Verdict verdict_of(std::vector<Rule> rules, const Tool& tool, std::string_view argument) {
  const Policy policy{
      .rules = std::move(rules), .root = "/p", .project = "/p", .repository = "/p", .home = "/h"};
  const Disk disk{.resolve =
                      [](Disk::Paths paths) {
                        for (std::string& path : paths) path = normal_path(path);
                        return paths;
                      },
                  .expand = [](const std::string&, const std::string&) { return Disk::Paths{}; }};
  return decide(policy, examine(policy, tool, Json::object({{"it", argument}}), disk)).verdict;
}

}  // namespace

void fuzz(std::string_view input) {
  static const std::vector<Tool> tools{
      {.name = "bash", .effect = Effect::code, .command_argument = "it"},
      {.name = "read_file", .effect = Effect::read, .path_arguments = {"it"}},
      {.name = "write_file", .effect = Effect::write, .path_arguments = {"it"}},
      {.name = "web_fetch", .effect = Effect::network, .url_argument = "it"}};
  static const RuleParser rule_parser(tools);
  const auto [text, argument] = cut_first_line(input);
  const auto rule = [text = std::string(text)](Rule::Kind kind) {
    return unless_refused([&] { return rule_parser.parse({kind, text, "test"}); });
  };
  const auto allow = rule(Rule::Kind::allow);
  const auto deny = rule(Rule::Kind::deny);
  if (!deny) return;
  require(Rule::from_json(deny->to_json()).to_json() == deny->to_json(), "it reads back the same");

  for (const Tool& tool : tools) {
    const Verdict bare = verdict_of({}, tool, argument);
    const Verdict denied = verdict_of({*deny}, tool, argument);
    require(denied >= bare, "a deny rule allows nothing");
    if (!allow) continue;
    const Verdict allowed = verdict_of({*allow}, tool, argument);
    require(allowed <= bare, "an allow rule forbids nothing");
    if (allowed < bare)
      require(verdict_of({*allow, *deny}, tool, argument) != Verdict::allow,
              "a rule that allows a call also stops it as a deny rule");
  }
}

}  // namespace raider
