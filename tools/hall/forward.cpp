#include "forward.h"

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/raider/hall_socket.h"

namespace raider {

Json forward_to_hall(std::string_view command, Json arguments) {
  const auto socket = get_env("RAIDER_HALL_SOCKET");
  if (!socket) throw Error("no Hall has started this raider");
  return tell_hall(*socket, arguments.set("cmd", command));
}

}  // namespace raider
