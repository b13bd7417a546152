#pragma once

#include <string>
#include <string_view>

#include "run/conversation.h"

namespace raider {

/// What a model with a small window is shown ahead of a prompt, since such a model would rather
/// guess than look: the short files that the prompt names and, `with_listing`, the names in the
/// root. It holds only what the model could have read without a question.
std::string head_start(Conversation& c, std::string_view prompt, bool with_listing);

}  // namespace raider
