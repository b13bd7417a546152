#pragma once

#include <list>

#include "common/acp/host.h"
#include "common/json/coprocess.h"
#include "common/raider/keys.h"
#include "common/raider/program.h"

namespace raider {

/// The `raider --rpc` of each session. One outlives its session until it has recorded its end.
class Drivers {
 public:
  Drivers(Poller& poller, Arguments options, Keys keys)
      : poller_(poller), options_(std::move(options)), keys_(std::move(keys)) {}

  std::unique_ptr<AcpRunner> open(const AcpOpening& opening);
  [[nodiscard]] bool have_exited() const;

 private:
  class Runner;
  struct Driver {
    /// Empty once its session is gone.
    std::function<void(const Json&)> on_event;
    Fd errors = Fd::in_memory("");
    std::optional<Coprocess> process;

    void take(const Json& event) const;
    void report_exit(ExitStatus status) const;
  };

  Poller& poller_;
  Arguments options_;
  Keys keys_;
  std::list<std::shared_ptr<Driver>> drivers_;
};

}  // namespace raider
