#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "manifest.h"

namespace raider {

bool is_alias(std::string_view name);
bool is_variable_name(std::string_view name);
/// Tells whether a stored entry, well-formed or not, allows internal addresses.
bool allows_internal(const Json& entry);

/// What the user accepted for an alias.
struct Binding {
  std::string origin;
  std::string issuer;
  /// The types that the endpoints ask for, sorted.
  std::vector<std::string> auth;
  /// Empty if there is none.
  std::string credential_env;
  bool allow_internal = false;
  std::string pinned_at;
  std::string fingerprint;
  /// These two only let a message say what changed, and an entry may lack them.
  std::string provider_id;
  std::map<std::string, std::string> endpoints;

  /// What accepting this manifest from this origin would pin.
  static Binding of(const Manifest& manifest, const std::string& origin,
                    const std::string& credential_env, bool allow_internal);
  /// Throws an Error that says why the entry is not well-formed.
  static Binding from_json(const Json& entry);

  [[nodiscard]] Json to_json() const;
  /// A phrase for each thing in which `now` differs; none if the pin holds.
  [[nodiscard]] std::vector<std::string> changes_to(const Binding& now) const;
};

}  // namespace raider
