#include "config/entry.h"

#include "common/os/error.h"

namespace raider {

std::string Entry::title() const {
  return (section.empty() ? "" : section + ".") + key + (name.empty() ? "" : "." + name);
}

std::string Entry::place() const { return line == 0 ? source : fmt::format("{}:{}", source, line); }

std::string Entry::layer() const {
  return (source == home_config_name ? "home" : source) +
         (section.empty() ? "" : " " + section + ":");
}

bool Layers::counts(const Entry& entry) const {
  return entry.ignored.empty() && (entry.engine.empty() || entry.engine == engine_);
}

std::vector<const Entry*> Layers::all(std::string_view key) const {
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_)
    if (entry.key == key && counts(entry)) found.push_back(&entry);
  return found;
}

const Entry* Layers::last(std::string_view key) const {
  const std::vector<const Entry*> found = all(key);
  return found.empty() ? nullptr : found.back();
}

Json Layers::value(std::string_view key) const {
  const Entry* entry = last(key);
  return entry != nullptr ? entry->value : Json();
}

Json Layers::users_value(std::string_view key, const std::string& name) const {
  Json value;
  for (const Entry* entry : all(key))
    if (entry->origin == Origin::user && entry->name == name) value = entry->value;
  return value;
}

}  // namespace raider
