#pragma once

namespace raider {

/// Whether a process that is not one of our ancestors can be seen to hold the pipe on `fd` open
/// for writing: a producer in a pipeline, as opposed to a parent that forgot to close our stdin.
bool has_producer(int fd);

}  // namespace raider
