#include "config/approvals.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <array>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

using Kind = RuleText::Kind;

constexpr std::array<std::pair<Kind, const char*>, 3> lists{
    {{Kind::allow, "allow"}, {Kind::ask, "ask"}, {Kind::deny, "deny"}}};

}  // namespace

std::string Approvals::path() const {
  return join_path(home_, ".raider/approvals/" + sha256_hex(root_) + ".json");
}

std::vector<RuleText> Approvals::read() const try {
  // A home that we may not enter holds no approvals of ours.
  const std::string text = home_.empty() || !exists(path()) ? "" : read_file(path());
  if (trim(without_bom(text)).empty()) return {};
  const Json record = Json::parse(without_bom(text));
  if (!record.is_object()) throw Error("it is no JSON object");
  std::vector<RuleText> rules;
  for (const auto& [kind, key] : lists)
    for (std::string& rule : record[key].strings())
      rules.push_back({kind, std::move(rule), std::string(source)});
  return rules;
} catch (const Error& error) {
  throw ConfigError("cannot read the approvals in '{}': {}\nhint: mend or remove that file", path(),
                    error.what());
}

void Approvals::change(const std::function<void(std::vector<RuleText>&)>& edit) const {
  if (home_.empty()) throw Error("approvals are kept under ~/.raider/, but HOME is not set");
  make_directories(parent_of(path()), 0700);
  // Another raider in this project may be adding a rule too.
  const Fd lock = Fd::open(parent_of(path()), O_RDONLY | O_DIRECTORY);
  ::flock(lock.get(), LOCK_EX);
  std::vector<RuleText> rules = read();
  edit(rules);
  Json record = Json::object({{"version", 1}, {"root", root_}});
  for (const auto& [kind, key] : lists) {
    Json list = Json::array();
    for (const RuleText& rule : rules)
      if (rule.kind == kind) list.push(rule.text);
    record.set_if_any(key, list);
  }
  write_atomically(path(), record.pretty() + "\n", 0600);
}

void Approvals::add(Kind kind, const std::string& rule) const {
  change([&](std::vector<RuleText>& rules) {
    std::erase_if(rules, [&](const RuleText& old) { return old.kind == kind && old.text == rule; });
    rules.push_back({kind, rule});
  });
}

bool Approvals::has(const std::string& rule) const {
  return std::ranges::count(read(), rule, &RuleText::text) > 0;
}

void Approvals::remove(const std::string& rule) const {
  change([&](std::vector<RuleText>& rules) {
    std::erase_if(rules, [&](const RuleText& old) { return old.text == rule; });
  });
}

}  // namespace raider
