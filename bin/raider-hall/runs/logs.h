#pragma once

#include <functional>

#include "common/os/fd.h"
#include "layout.h"

namespace raider {

/// A private file for appending.
Fd open_log(const std::string& path);

/// Makes PATH.1 of a file that has reached the size; 0 is no limit.
bool rotate_log(const std::string& path, std::size_t max_size);

/// "[hall] raider ID TEXT", which frames a run in its slot's log.
std::string log_mark(const std::string& id, std::string_view text);

/// A run's part of its slot's log; empty if there is none.
std::string log_of_run(const Layout& layout, const std::string& id);

/// Removes all but the newest `count` event files of a slot; 0 is no limit.
void prune_events(const Layout& layout, const std::string& slot, std::size_t count,
                  const std::function<bool(const std::string& id)>& is_running);

}  // namespace raider
