#include "front/rpc.h"

#include <unistd.h>

#include <deque>

#include "loop/agent.h"

namespace raider {
namespace {

class RpcServer : public Person {
 public:
  RpcServer(Stages& stages, const Options& options, const Settings& settings)
      : stages_(stages),
        agent_(stages, options, settings, Toolbox::discover(settings), this),
        commands_(stages.control.poller(), Fd::duplicate(STDIN_FILENO),
                  {.on_record = [this](const Json& command) { on_command(command); },
                   .on_malformed = [this](const std::string& problem) { reject({}, problem); }}) {}

  Exit serve() {
    Control& control = stages_.control;
    while (true) {
      control.poller().wait_until(
          [&] { return !prompts_.empty() || commands_.ended() || control.is_leaving(); });
      if (prompts_.empty() || control.is_leaving()) return exit_;
      agent_.run(prompts_.front());
      prompts_.pop_front();
    }
  }

  [[nodiscard]] bool is_there() const override { return !commands_.ended(); }

  std::optional<Json> answer_to(const Json& question) override {
    const std::string call = question["call"].text();
    asked_ = call;
    answer_.reset();
    stages_.control.wait([this] { return answer_ || !is_there(); });
    return answer_;
  }

 private:
  void on_command(const Json& command) {
    try {
      if (command["type"] == "prompt")
        prompts_.push_back(command.string("content"));
      else if (command["type"] == "cancel")
        cancel();
      else if (command["type"] == "answer")
        take_answer(command);
      else
        throw Error("unknown command '{}'", command["type"].text());
    } catch (const Error& error) {
      reject(command, fmt::format("line {}: {}", commands_.line_number(), error.what()));
    }
  }

  void cancel() {
    asked_.clear();
    if (!prompts_.empty()) stages_.control.stop(Outcome::cancelled("user_cancel"));
  }

  /// An answer sent ahead would approve a call that nobody has seen.
  void take_answer(const Json& command) {
    if (asked_.empty() || command.string("call") != asked_)
      throw Error("no question is open for call '{}'", command["call"].text());
    asked_.clear();
    answer_ = command;
  }

  void reject(const Json& command, const std::string& problem) {
    Json reply = record("reply", {{"error", problem}});
    stages_.output.emit(reply.set_if_any("id", command["id"]));
    exit_ = Exit::failed;
  }

  Stages& stages_;
  Agent agent_;
  RecordReader commands_;
  /// The first is the one that runs.
  std::deque<std::string> prompts_;
  std::string asked_;
  std::optional<Json> answer_;
  Exit exit_ = Exit::ok;
};

}  // namespace

Exit run_rpc(Control& control, const Options& options, const Settings& settings) {
  Stages stages(control, options, settings);
  const Exit exit = RpcServer(stages, options, settings).serve();
  return stages.finish(exit);
}

}  // namespace raider
