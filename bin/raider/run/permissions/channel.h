#pragma once

#include <memory>
#include <string>

#include "core/event_loop.h"
#include "core/person.h"

namespace raider {

/// Whoever listens on the Unix socket of --permission-channel. Only `permission.asked` is put to
/// them; any other question, and any failure, gets no answer.
std::unique_ptr<Person> channel_person(EventLoop& event_loop, const std::string& path);

}  // namespace raider
