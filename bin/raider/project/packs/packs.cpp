#include "project/packs/packs.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "common/yaml/yaml.h"
#include "project/context/front_matter.h"
#include "project/packs/detection.h"

namespace raider {
namespace {

/// Its packs stand beside each other.
constexpr std::string_view stacking_group = "power";
constexpr const char* by_default = "on by default";

void read_manifest(Pack& pack, const std::string& text, const std::string& name) {
  const FrontMatter manifest{.fields = read_yaml(text, name)};
  if (!manifest.fields.is_object() && !manifest.fields.is_null())
    throw Error("'{}' must be a map", name);
  if (const std::string group = manifest.text("exclusive_group"); !group.empty())
    pack.group = lower_case(group);
  pack.is_default = manifest.flag("enabled_by_default", false);
  pack.tools = manifest.list("tools", ", ");
  pack.detect = manifest.fields["detect"];
}

}  // namespace

Packs::Packs(const Options& options, const Settings& settings, Reader& reader) : reader_(reader) {
  if (settings.root != settings.home)
    find_in(join_path(settings.root, ".raider/packs"), "project",
            reader.allowed_directory_of(settings.root));
  if (!settings.home.empty()) find_in(join_path(settings.home, ".raider/packs"), "home", {});
  find_in(share_path("packs"), "bundled", {});
  for (const std::string& folder : split(get_env("RAIDER_PACK_DIRS").value_or(""), ':'))
    find_in(absolute_path(folder), "RAIDER_PACK_DIRS", {});
  choose(options, settings);
  if (settings.layout != Layout::bare) detect(options, settings);
}

void Packs::find_in(const std::string& folder, const std::string& origin,
                    const AllowedDirectory& allowed_directory) {
  for (const std::string& name : reader_.list(folder, allowed_directory)) {
    Pack pack{.name = name,
              .folder = join_path(folder, name),
              .origin = origin,
              .allowed_directory = allowed_directory};
    if (packs_.contains(name) && origin == "home")
      reader_.warn_of_hiding(packs_.at(name).folder, pack.folder);
    if (packs_.contains(name) || !is_directory(pack.folder)) continue;
    const std::string manifest = join_path(pack.folder, "pack.yml");
    try {
      if (const std::optional<TextFile> file = reader_.read(manifest, allowed_directory))
        read_manifest(pack, file->text, reader_.shown(manifest));
      else if (exists(manifest))
        continue;
      packs_.emplace(name, std::move(pack));
    } catch (const Error& error) {
      reader_.warn(fmt::format("skipped the pack '{}': {}", name, error.what()));
    }
  }
}

void Packs::choose(const Options& options, const Settings& settings) {
  const ContextSettings& context = settings.context;
  const bool is_bare = settings.layout == Layout::bare;
  const bool by_flag = is_bare || !options.packs.empty();
  const std::string source = by_flag ? "--pack" : context.packs_source;
  const auto listed = by_flag ? options.packs : context.packs.value_or(std::vector<std::string>());
  for (const std::string& name : listed)
    if (Pack* pack = named(name, source)) enable(*pack, "named by " + source);
  if (listed.empty() && !is_bare && settings.layout != Layout::claude)
    for (auto& [name, pack] : packs_) {
      // The user's own default goes before the one that we ship.
      if (pack.is_default && !(pack.origin == "bundled" && rival_of(pack) != nullptr))
        enable(pack, by_default);
    }
  for (const std::string& name : options.no_packs)
    if (Pack* pack = named(name, "--no-pack")) disable(*pack, "off by --no-pack");
}

void Packs::detect(const Options& options, const Settings& settings) {
  const ContextSettings& context = settings.context;
  for (const std::string& name : context.no_detect) named(name, "no_detect");
  for (const auto& [name, rule] : context.detect_rules.members())
    if (named(name, "detect") == nullptr && !rule.is_flag() && !rule.is_null()) [[maybe_unused]]
      const DetectionRule checked(rule, fmt::format("'detect.{}'", name));

  for (auto& [name, pack] : packs_) {
    const Json given = context.detect_rules[name];
    const bool is_given = !given.is_null() && !given.is_flag();
    if (!is_given && (pack.detect.is_null() || pack.detect.is_flag())) continue;
    const DetectionRule rule(
        is_given ? given : pack.detect,
        is_given ? fmt::format("'detect.{}'", name)
                 : fmt::format("in '{}'", reader_.shown(join_path(pack.folder, "pack.yml"))));
    if (is_among(name, active_) || is_among(name, options.no_packs)) continue;
    if (!context.detects || !given.flag(true) || is_among(name, context.no_detect)) {
      pack.reason = "detection is off";
      continue;
    }
    const Detection detection = rule.test(settings.root);
    const Pack* rival = rival_of(pack);
    if (!detection.matches)
      pack.reason = "not detected: " + detection.reason;
    else if (rival != nullptr && rival->reason != by_default)
      pack.reason = fmt::format("detected, but '{}' holds its group", rival->name);
    else
      enable(pack, "detected: " + detection.reason);
  }
}

Pack* Packs::rival_of(const Pack& pack) {
  if (pack.group == stacking_group) return nullptr;
  for (const std::string& name : active_)
    if (name != pack.name && packs_.at(name).group == pack.group) return &packs_.at(name);
  return nullptr;
}

void Packs::enable(Pack& pack, std::string reason) {
  if (Pack* rival = rival_of(pack)) disable(*rival, fmt::format("displaced by '{}'", pack.name));
  pack.reason = std::move(reason);
  if (is_among(pack.name, active_)) return;
  active_.push_back(pack.name);
  const std::string path = join_path(pack.folder, "SKILL.md");
  if (const std::optional<TextFile> file = reader_.read(path, pack.allowed_directory))
    pack.text = FrontMatter::parse(file->text, path).body;
}

void Packs::disable(Pack& pack, std::string reason) {
  pack.reason = std::move(reason);
  std::erase(active_, pack.name);
}

std::string Packs::names() const {
  std::vector<std::string> names;
  names.reserve(packs_.size());
  for (const auto& [name, pack] : packs_) names.push_back(name);
  return join(names, ", ");
}

Pack* Packs::named(const std::string& name, std::string_view source) {
  if (const auto found = packs_.find(name); found != packs_.end()) return &found->second;
  reader_.warn(
      fmt::format("unknown pack '{}' in {}\nhint: the packs are {}", name, source, names()));
  return nullptr;
}

void Packs::set(const std::string& name, std::optional<bool> on) {
  if (!packs_.contains(name))
    throw Error("unknown pack '{}'\nhint: the packs are {}", name, names());
  const bool turns_on = on.value_or(!is_among(name, active_));
  if (turns_on)
    enable(packs_.at(name), "on by /pack");
  else
    disable(packs_.at(name), "off by /pack");
  switches_.emplace_back(name, turns_on);
}

void Packs::keep_switches_of(const Packs& older) {
  for (const auto& [name, on] : older.switches_)
    if (packs_.contains(name)) set(name, on);
}

const Pack* Packs::asking_for(std::string_view tools) const {
  for (const std::string& name : active_)
    if (is_among(tools, get(name).tools)) return &get(name);
  return nullptr;
}

Report Packs::report() const {
  Report report{.key = "packs", .title = "Packs", .data = Json::array()};
  for (const auto& [name, pack] : packs_) {
    const bool is_active = is_among(name, active_);
    report.text +=
        fmt::format("{:<3} {} ({}, {}){}{}\n", is_active ? "on" : "off", name, pack.group,
                    pack.origin, pack.reason.empty() ? "" : ": ", pack.reason);
    report.data.push(Json::object({{"name", name},
                                   {"active", is_active},
                                   {"group", pack.group},
                                   {"origin", pack.origin},
                                   {"path", pack.folder},
                                   {"reason", pack.reason}}));
  }
  return report;
}

}  // namespace raider
