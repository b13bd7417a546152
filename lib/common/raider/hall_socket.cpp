#include "common/raider/hall_socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/os/paths.h"

namespace raider {

Fd unix_socket(const std::string& path, int (*attach)(int, const sockaddr*, unsigned)) {
  const Fd folder = Fd::open(parent_of(path), O_PATH | O_DIRECTORY);
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format("/proc/self/fd/{}/{}", folder.get(), name_of(path))
      .copy(address.sun_path, sizeof address.sun_path - 1);
  Fd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!socket || attach(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
    throw SysError("cannot use the socket '{}'", path);
  return socket;
}

Json ask_hall(const std::string& socket_path, const Json& payload) {
  Fd socket;
  try {
    socket = unix_socket(socket_path, ::connect);
    write_record(socket.get(), record("command", {{"payload", payload}}));
  } catch (const SysError& error) {
    if (error.code() == ENOENT || error.code() == ECONNREFUSED)
      throw Error("no Hall is running in '{}'\nhint: raider hall start", parent_of(socket_path));
    if (!socket) throw;  // otherwise it has hung up on us, and has said why
  }
  LineBuffer lines;
  for (bool more = true; more;) {
    more = lines.fill(socket.get());
    if (const auto line = lines.next()) return Json::parse(*line);
  }
  throw Error("the Hall closed the connection without a reply");
}

Json tell_hall(const std::string& socket_path, const Json& payload) {
  Json reply = ask_hall(socket_path, payload);
  if (reply.has("error")) throw Error("{}", reply["error"].text());
  return reply;
}

}  // namespace raider
