#pragma once

#include <memory>

#include "core/event_loop.h"
#include "core/person.h"

namespace raider {

/// The person at the terminal of a one-shot run. raider-encode shows the questions, in order with
/// the rest of the output, and this reads the answers from standard input.
std::unique_ptr<Person> terminal_person(EventLoop& event_loop);

}  // namespace raider
