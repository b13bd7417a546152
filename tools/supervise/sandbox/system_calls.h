#pragma once

namespace raider {

bool can_filter_system_calls();

/// Takes the network from this process and all that it starts. With `guards_truncation` also the
/// ways to cut a file short without opening it for writing, which an older Landlock does not see.
void filter_system_calls(bool guards_truncation);

/// Leaves the network, which a namespace confines, and takes what none does: the kernel's keyrings,
/// the sockets to a hypervisor, and new mounts.
void filter_what_namespaces_share();

}  // namespace raider
