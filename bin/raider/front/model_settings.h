#pragma once

#include <string>

#include "run/conversation.h"

namespace raider {

/// Changes the model and the effort for this conversation alone; an empty one stays as it is.
/// Returns the `model`, the `effort` in use, and the `efforts` to choose from if there is one.
Json change_model_settings(Conversation& c, const std::string& model, const std::string& effort);

/// Asks the provider for its models, and returns their descriptions as `models`.
Json offered_models_of(Conversation& c);

}  // namespace raider
