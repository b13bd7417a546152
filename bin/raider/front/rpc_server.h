#pragma once

#include <deque>
#include <optional>

#include "front/file_finder.h"
#include "front/rpc_command.h"
#include "run/run.h"

namespace raider {

/// The commands of raider-rpc(7). Whoever sends them is the person.
class RpcServer : public Person {
 public:
  RpcServer(Stages& stages, const Options& options, Settings& settings,
            std::optional<AgentSpec> agent_spec);

  Exit serve();
  Conversation& conversation() { return c_; }

  [[nodiscard]] bool is_there() const override;
  std::optional<Json> answer_to(const Json& question) override;

 private:
  void on_command(const Json& record);
  void enqueue(std::string command);
  void check_room_for(std::size_t size) const;
  void act_on_next();

  // Each gives the members of its reply.
  Json act(const rpc::Prompt& command);
  Json act(const rpc::Clear& command);
  Json act(const rpc::Trust& command);
  Json act(const rpc::Servers& command);
  Json act(const rpc::Tools& command);
  Json act(const rpc::Call& command);
  Json act(const rpc::Stats& command);
  Json act(const rpc::Configure& command);
  Json act(const rpc::Models& command);
  Json act(const rpc::SetUp& command);
  Json act(const rpc::Steer& command);
  Json act(const rpc::Cancel& command);
  Json act(const rpc::Answer& command);
  Json act(const rpc::SetMode& command);
  Json act(const rpc::NextMode& command);
  Json act(const rpc::Status& command);

  [[nodiscard]] Json literal_prompt(const std::string& content) const;
  void run_unasked();
  void run(const Prompt& prompt);
  [[nodiscard]] bool has_work_of_its_own() const;
  void reply(const Json& command, Json fields);

  Conversation c_;
  FileFinder finder_;
  RecordReader commands_;
  /// Commands wait their turn here as text, which takes the least room.
  std::deque<std::string> queue_;
  std::size_t queued_size_ = 0;
  bool is_busy_ = false;
  bool is_running_ = false;
  std::string asked_;
  std::optional<Json> answer_;
  Exit exit_ = Exit::ok;
};

}  // namespace raider
