#include "drivers.h"

#include <unistd.h>

#include <algorithm>

#include "common/raider/front_end.h"
#include "common/text/text.h"

namespace raider {
namespace {

Json by_name(const Json& pairs) {
  Json values = Json::object();
  for (const Json& pair : pairs.items()) values.set(pair["name"].text(), pair["value"]);
  return values;
}

/// The client's list in the shape of .mcp.json.
Json mcp_entries(const Json& servers) {
  Json entries = Json::object();
  for (const Json& server : servers.items()) {
    Json entry = Json::object();
    for (const char* key : {"type", "command", "args", "url"}) entry.set_if_any(key, server[key]);
    for (const char* key : {"env", "headers"}) entry.set_if_any(key, by_name(server[key]));
    entries.set(server["name"].text(), entry);
  }
  return entries;
}

}  // namespace

class Drivers::Runner : public AcpRunner {
 public:
  explicit Runner(std::shared_ptr<Driver> driver) : driver_(std::move(driver)) {}
  ~Runner() override {
    driver_->on_event = nullptr;
    driver_->process->send(record("cancel"));
    driver_->process->input().close();
  }
  void send(const Json& command) override { driver_->process->send(command); }

 private:
  std::shared_ptr<Driver> driver_;
};

void Drivers::Driver::take(const Json& event) const {
  if (event["type"] == "notice") warn(event["text"].text());
  if (on_event) on_event(event);
}

void Drivers::Driver::report_exit(ExitStatus status) const {
  ::lseek(errors.get(), 0, SEEK_SET);
  const std::string said = read_all(errors.get(), max_line_size, "raider's messages");
  if (!said.empty()) warn(trim(said));
  take(record("exited", {{"error", exit_explanation(said, status)}}));
}

std::unique_ptr<AcpRunner> Drivers::open(const AcpOpening& opening) {
  std::erase_if(drivers_, [](const auto& driver) { return driver->process->exited(); });
  const auto driver = std::make_shared<Driver>(opening.on_event);
  RpcCommand command(options_, keys_);
  command.descriptors[STDERR_FILENO] = driver->errors.get();
  command.argv.push_back("--root=" + opening.root);
  if (!opening.journal.empty()) command.argv.push_back("--session=" + opening.journal);
  driver->process.emplace(
      poller_, command,
      Coprocess::Handlers{
          .on_record = [it = driver.get()](const Json& event) { it->take(event); },
          .on_malformed = [](const std::string& problem) { warn(problem); },
          .on_exit = [it = driver.get()](ExitStatus status) { it->report_exit(status); }});
  if (const Json servers = mcp_entries(opening.params["mcpServers"]); !servers.empty())
    driver->process->send(record("mcp", {{"servers", servers}}));
  drivers_.push_back(driver);
  return std::make_unique<Runner>(driver);
}

bool Drivers::have_exited() const {
  return std::ranges::all_of(drivers_, [](const auto& it) { return it->process->exited(); });
}

}  // namespace raider
