#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/report.h"
#include "project/context/reader.h"

namespace raider {

/// A folder with a text for the system prompt, which can be switched on and off.
struct Pack {
  std::string name;
  std::string folder;
  /// "project", "home", "bundled" or "RAIDER_PACK_DIRS".
  std::string origin;
  AllowedDirectory allowed_directory;
  std::string group = "power";
  bool is_default = false;
  std::vector<std::string> tools;
  Json detect;

  /// Why it is on or off; empty if nothing spoke of it.
  std::string reason;
  /// SKILL.md, read when it is switched on.
  std::string text;
};

class Packs {
 public:
  /// Throws a ConfigError for an invalid detection rule.
  Packs(const Options& options, const Settings& settings, Reader& reader);

  /// Returns the names of the active packs, in the order of activation.
  [[nodiscard]] const std::vector<std::string>& active() const { return active_; }
  [[nodiscard]] const Pack& get(const std::string& name) const { return packs_.at(name); }
  /// The first active pack that asks for this group of tools, or null.
  [[nodiscard]] const Pack* asking_for(std::string_view tools) const;

  /// An empty `on` toggles. Throws an Error for an unknown pack.
  void set(const std::string& name, std::optional<bool> on);
  void keep_switches_of(const Packs& older);

  [[nodiscard]] Report report() const;

 private:
  void find_in(const std::string& folder, const std::string& origin,
               const AllowedDirectory& allowed_directory);
  void choose(const Options& options, const Settings& settings);
  void detect(const Options& options, const Settings& settings);
  void enable(Pack& pack, std::string reason);
  void disable(Pack& pack, std::string reason);
  /// The active pack that `pack` cannot stand beside, or null.
  Pack* rival_of(const Pack& pack);
  /// Null, after a warning, if there is none.
  Pack* named(const std::string& name, std::string_view source);
  [[nodiscard]] std::string names() const;

  Reader& reader_;
  std::map<std::string, Pack> packs_;
  std::vector<std::string> active_;
  std::vector<std::pair<std::string, bool>> switches_;
};

}  // namespace raider
