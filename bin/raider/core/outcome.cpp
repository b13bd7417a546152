#include "core/outcome.h"

#include <array>
#include <cmath>

#include "common/json/jsonl.h"
#include "common/os/signals.h"

namespace raider {

Outcome Outcome::interrupted(int signal) {
  return {Status::interrupted, "signal", signal_name(signal)};
}

std::string_view Outcome::status_name() const {
  constexpr std::array names{"completed", "failed", "cancelled", "interrupted"};
  return names.at(static_cast<std::size_t>(status));
}

Json Outcome::event(double elapsed) const {
  Json finished = record(
      "run.finished", {{"status", status_name()}, {"elapsed", std::round(elapsed * 1000) / 1000}});
  finished.set_if_any("reason", reason);
  if (status == Status::completed) finished.set("response", text);
  if (output) finished.set("output", *output);
  if (status == Status::failed) finished.set("error", text);
  if (status == Status::interrupted) finished.set("signal", text);
  return finished;
}

}  // namespace raider
