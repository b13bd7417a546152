#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

namespace raider {

/// The other end of a TCP connection within this machine.
struct LocalSocket {
  uid_t owner;
  ino_t inode;
};

/// By the kernel's word. Empty for a peer on another machine, or one that has closed its socket.
std::optional<LocalSocket> local_peer_of(int socket);

/// Whether a process below ours has that socket open.
bool is_held_below_us(const LocalSocket& socket);

/// `pid`, its parent and so on. Empty if one of them has ended meanwhile.
std::vector<pid_t> lineage_of(pid_t pid);

}  // namespace raider
