#pragma once

#include <string>

#include "project/skills/skill.h"
#include "run/conversation.h"

namespace raider {

/// The text of a skill, with its shell lines run. Its `allowed-tools` hold from here to the end
/// of the run. Throws an Error.
std::string load_skill(Conversation& conversation, const Skill& skill, const std::string& arguments,
                       Caller caller);

}  // namespace raider
