#pragma once

#include <optional>

#include "common/render/question.h"
#include "console.h"
#include "driver.h"

namespace raider {

/// Puts a question to the person and gives the `answer` command. Nothing that was typed before the
/// question was on the screen counts. Empty after Ctrl-C, and if the question is settled otherwise.
std::optional<Json> ask(const Question& question, Console& console, const Driver& driver);

}  // namespace raider
