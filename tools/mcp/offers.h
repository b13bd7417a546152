#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"
#include "entry.h"

namespace raider {

/// A tool or prompt of a server.
struct Offer {
  /// These throw an Error for one that cannot be offered.
  static Offer tool(const ServerEntry& server, const Json& listed);
  static Offer prompt(const ServerEntry& server, const Json& listed);

  /// The model or the person calls it by this name.
  std::string name;
  /// The server calls it by this name.
  std::string own_name;
  /// What `listed` says of it.
  Json description;
};

/// Gives a prompt's declared arguments the words of `line`, in order. Quotes keep words together.
/// Throws an Error if there are too few or too many.
Json prompt_arguments(const Offer& prompt, std::string_view line);

}  // namespace raider
