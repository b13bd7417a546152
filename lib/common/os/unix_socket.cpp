#include "common/os/unix_socket.h"

#include <fcntl.h>
#include <sys/un.h>

#include "common/os/error.h"
#include "common/os/paths.h"

namespace raider {

Fd unix_socket(const std::string& path, int (*attach)(int, const sockaddr*, socklen_t), int type) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const Fd folder = path.size() < sizeof address.sun_path
                        ? Fd()
                        : Fd::open(parent_of(path), O_PATH | O_DIRECTORY);
  const std::string name =
      folder ? fmt::format("/proc/self/fd/{}/{}", folder.get(), name_of(path)) : path;
  if (name.copy(address.sun_path, sizeof address.sun_path - 1) < name.size())
    throw SysError(ENAMETOOLONG, "cannot use the socket '{}'", path);
  Fd socket(::socket(AF_UNIX, type | SOCK_CLOEXEC, 0));
  if (!socket || attach(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
    throw SysError("cannot use the socket '{}'", path);
  return socket;
}

}  // namespace raider
