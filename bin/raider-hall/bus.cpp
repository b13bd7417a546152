#include "bus.h"

#include <poll.h>
#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/fd.h"
#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {
namespace {

void log(std::string_view type, const Json& fields) {
  std::string line(type);
  for (const auto& [key, value] : fields.members())
    if (!is_among(key, {"response", "text"}))  // what was said stays in the private logs
      line += ' ' + key + '=' + (value.is_string() ? value.text() : value.dump());
  // A terminal that is on hold must not hold the Hall.
  if (is_ready(STDERR_FILENO, POLLOUT)) warn(one_line(line, 900));
}

}  // namespace

void Bus::emit(std::string_view type, Json fields) {
  if (before_logging) before_logging();
  log(type, fields);
  const double now = epoch_seconds();
  fields.set("type", type).set("version", 1).set("seq", ++count_).set("time", now);
  if (on_event) on_event(fields.set("ts", static_cast<std::int64_t>(now)));
}

}  // namespace raider
