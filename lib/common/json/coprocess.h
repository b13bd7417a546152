#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/json/line_writer.h"
#include "common/json/record_reader.h"
#include "common/os/child.h"

namespace raider {

/// A program that takes records on stdin and gives records on stdout.
/// A handler must not destroy its Coprocess.
class Coprocess {
 public:
  struct Handlers {
    std::function<void(Json)> on_record;
    std::function<void(const std::string&)> on_malformed;
    /// After its last record.
    std::function<void(ExitStatus)> on_exit;
  };

  Coprocess(Poller& poller, const Command& command, Handlers handlers)
      : Coprocess(poller, command, std::move(handlers), Pipe::for_writer(), Pipe::create()) {}

  void send(const Json& record) { input_.send(record); }
  LineWriter& input() { return input_; }
  void signal(int number) const { child_.signal(number); }
  [[nodiscard]] pid_t pid() const { return child_.pid(); }
  [[nodiscard]] bool exited() const { return exited_; }

 private:
  Coprocess(Poller& poller, const Command& command, Handlers handlers, Pipe in, Pipe out);

  Child child_;
  LineWriter input_;
  RecordReader output_;
  Poller::Watch exit_;
  Poller::Watch lingering_;
  bool exited_ = false;
};

}  // namespace raider
