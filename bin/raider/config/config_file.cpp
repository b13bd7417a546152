#include "config/config_file.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/engines.h"
#include "common/yaml/yaml.h"
#include "config/key_table.h"

namespace raider {
namespace {

using Shape = KeyFacts::Shape;
using Scope = KeyFacts::Scope;

constexpr std::size_t max_entries = 5000;

/// A key is cut out of all that people see, so a project must not pass off a command as one.
bool looks_like_key(std::string_view text) {
  return !text.starts_with('/') && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           contains("_.:=+/-", std::string(1, static_cast<char>(letter)));
  });
}

std::vector<std::string> section_names() {
  std::vector<std::string> names = engine_names();
  names.insert(names.begin(), "default");
  return names;
}

class FileReader {
 public:
  FileReader(const ConfigFile& file, Entries& entries, std::vector<std::string>& warnings)
      : file_(file),
        entries_(entries),
        warnings_(warnings),
        document_(read_yaml_document(read_settings_text(file.path), file.name)) {}

  void read() {
    if (!document_.value.is_null() && !document_.value.is_object())
      throw Error("{}:{}: the top level must be a mapping", file_.name, document_.line_of({}));
    if (document_.places.size() > max_entries)
      throw Error("{}:1: more than {} keys", file_.name, max_entries);
    std::vector<std::string> sections;
    for (const auto& [key, value] : document_.value.members()) {
      if (facts_of(key) != nullptr || !(value.is_object() || value.is_null()))
        add({key}, "");
      else
        sections.insert(key == "default" ? sections.begin() : sections.end(), key);
    }
    for (const std::string& section : sections) read_section(section);
  }

 private:
  [[nodiscard]] Entry entry_at(const KeyPath& path, const std::string& section) const {
    return {.key = join({path.begin() + (section.empty() ? 0 : 1), path.end()}, "."),
            .value = value_at(document_.value, path),
            .source = file_.name,
            .line = document_.line_of(path),
            .section = section,
            .engine = section == "default" ? "" : section,
            .origin = file_.kind == ConfigFile::Kind::project ? Origin::project : Origin::user};
  }

  void read_section(const std::string& section) {
    const Json members = document_.value[section];
    if (is_among(section, section_names())) {
      for (const auto& member : members.members()) add({section, member.first}, section);
      return;
    }
    add({section}, "");
    if (members.has("api_key")) add({section, "api_key"}, section);  // a secret all the same
  }

  void add_unknown(Entry entry) {
    std::vector<std::string> names = key_names();
    std::ranges::move(section_names(), std::back_inserter(names));
    const std::string hint = hint_for_typo(entry.key, names);
    const bool is_guard = entry.key.starts_with("permissions.") || entry.key == "deny" ||
                          entry.value.has("deny") || entry.value.has("ask");
    if (is_guard)
      throw Error("{}: unknown key '{}'{}", entry.place(), one_line(entry.title(), 80), hint);
    const bool is_section = is_among(entry.key, section_names());
    add_ignored(std::move(entry),
                is_section ? "a section is a mapping at the top level" : "unknown key", entries_,
                warnings_, is_section ? "" : hint);
  }

  [[nodiscard]] std::string misplacement(const Entry& entry, Scope scope) const {
    if (scope == Scope::home_top_level && file_.kind != ConfigFile::Kind::home)
      return fmt::format("only {} can set it", home_config_name);
    if (scope != Scope::anywhere && !entry.section.empty()) return "it belongs at the top level";
    if (entry.key == "engine" && !entry.engine.empty()) return "it stands in an engine's section";
    return "";
  }

  void add(const KeyPath& path, const std::string& section) {
    Entry entry = entry_at(path, section);
    const KeyFacts* facts = facts_of(entry.key);
    if (facts == nullptr || facts->scope == Scope::claude_settings)
      return add_unknown(std::move(entry));
    if (entry.value.is_null() && facts->shape == Shape::flag) entry.value = false;
    if (entry.value.is_null()) return;
    if (const std::string why = misplacement(entry, facts->scope); !why.empty()) {
      if (facts->use == KeyFacts::Use::guard)
        throw Error("{}: cannot use '{}': {}", entry.place(), entry.title(), why);
      return add_ignored(std::move(entry), why, entries_, warnings_);
    }
    if (entry.key == "permissions" && entry.value.is_object()) {
      for (const auto& member : entry.value.members()) add({entry.key, member.first}, "");
      return;
    }
    if (facts->shape == Shape::text) spell(entry.value, path);
    if (entry.key == "engine" && entry.value.is_string())
      entry.value = lower_case(entry.value.text());
    if (entry.key == "env")
      for (auto [name, value] : entry.value.members())
        entry.value.set(name, spell(value, {entry.key, name}));
    if (entry.key == "api_key" && entry.origin == Origin::project &&
        !looks_like_key(trim(entry.value.text()))) {
      entry.value = "";
      return add_ignored(std::move(entry), "it is no key, and variables are not expanded", entries_,
                         warnings_);
    }
    add_entry(std::move(entry), entries_, warnings_);
  }

  /// Where text is meant, `3.10` and `no` stay as they were written.
  Json& spell(Json& value, const KeyPath& path) const {
    const auto place = document_.places.find(path);
    if ((value.is_number() || value.is_flag()) && place != document_.places.end() &&
        !place->second.spelling.empty())
      value = place->second.spelling;
    return value;
  }

  const ConfigFile& file_;
  Entries& entries_;
  std::vector<std::string>& warnings_;
  YamlDocument document_;
};

}  // namespace

std::string read_settings_text(const std::string& path) {
  try {
    std::string text = exists(path) ? read_file(path, MiB) : "";
    return text.erase(0, text.size() - without_bom(text).size());
  } catch (const Error& error) {
    throw ConfigError("{}", error.what());
  }
}

void add_ignored(Entry entry, const std::string& why, Entries& entries,
                 std::vector<std::string>& warnings, const std::string& hint) {
  warnings.push_back(fmt::format("{}: ignoring '{}': {}{}", entry.place(),
                                 one_line(entry.title(), 80), why, hint));
  entry.ignored = why;
  entries.push_back(std::move(entry));
}

void add_entry(Entry entry, Entries& entries, std::vector<std::string>& warnings) {
  const Shape shape = facts_of(entry.key)->shape;
  Json value;
  try {
    value = shaped(entry.value, shape);
    if (entry.key == "max_concurrent_agents" && value.integer() == 0)
      throw Error("must be above 0");
  } catch (const Error& error) {
    throw Error("{}: '{}' {}", entry.place(), entry.title(), error.what());
  }
  entry.value = value;
  if (entries.size() + value.size() > max_entries)
    throw Error("{}: more than {} settings", entry.place(), max_entries);
  if (shape == Shape::mode && !mode_named(value.text()))
    return add_ignored(std::move(entry),
                       fmt::format("unknown mode '{}'", one_line(value.text(), 40)), entries,
                       warnings, "\nhint: choose one of " + mode_names());
  if (shape == Shape::members) {
    for (const auto& member : value.members()) {
      std::tie(entry.name, entry.value) = member;
      entries.push_back(entry);
    }
  } else if (shape == Shape::items || shape == Shape::skills) {
    for (const Json& item : value.items()) {
      entry.value = item;
      entries.push_back(entry);
    }
  } else if (!value.is_string() || !value.text().empty()) {
    entries.push_back(std::move(entry));
  }
}

void read_config_file(const ConfigFile& file, Entries& entries,
                      std::vector<std::string>& warnings) {
  try {
    FileReader(file, entries, warnings).read();
  } catch (const Error& error) {
    throw ConfigError("{}", error.what());
  }
}

}  // namespace raider
