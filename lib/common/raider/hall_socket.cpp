#include "common/raider/hall_socket.h"

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/os/paths.h"

namespace raider {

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
