#pragma once

#include <string>

#include "manifest.h"

namespace raider {

/// Points into the manifest.
struct Choice {
  const Manifest::Model* model;
  const Manifest::Endpoint* endpoint;
};

/// The one model and endpoint that a run may use; either wish may be empty. Never guesses, and
/// refuses an endpoint away from `origin`, where the manifest came from.
Choice choose(const Manifest& manifest, const std::string& origin, const std::string& model,
              const std::string& endpoint);

}  // namespace raider
