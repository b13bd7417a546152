#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/report.h"
#include "project/context/reader.h"
#include "project/skills/skill.h"

namespace raider {

/// All skills and commands. The first of a name wins, and skills are read first.
class Catalogue {
 public:
  Catalogue(const Settings& settings, Reader& reader);

  [[nodiscard]] const std::deque<Skill>& all() const { return skills_; }
  [[nodiscard]] const Skill* find(std::string_view name, Caller caller) const;
  /// A line per skill that the model knew of at the start.
  [[nodiscard]] const std::string& listing() const { return listing_; }

  /// Adds the skills of a subdirectory.
  void enter(const std::string& directory);
  /// Returns lines like those of `listing` for the skills that the model learns of by touching this
  /// path.
  std::string reveal(const std::string& touched_real_path);

  [[nodiscard]] Report report() const;

 private:
  /// Where entries come from.
  struct Origin {
    /// The project's directory that has them; empty for the user's own.
    std::string project;
    const Plugin* plugin = nullptr;
    /// The project's config file, if that names the place.
    std::string named_by;
  };

  void add_all();
  void add_source(const SkillSource& source);
  void add_skills(const std::string& folder, const Origin& origin,
                  const Glob* flat_files = nullptr);
  void add_commands(const std::string& folder, const Origin& origin);
  bool add(const std::string& name, const std::string& path, const Origin& origin,
           bool is_command = false);
  void warn_of_untrusted();
  [[nodiscard]] AllowedDirectory allowed_directory_of(const Origin& origin) const;

  struct Entry {
    const Skill* skill;
    bool is_projects = false;
    bool is_listed = false;
  };

  const Settings& settings_;
  Reader& reader_;
  std::deque<Skill> skills_;
  std::map<std::string, Entry, std::less<>> by_name_;
  std::string listing_;
  /// Files whose rights were withheld since the last warning.
  std::vector<std::string> untrusted_;
};

}  // namespace raider
