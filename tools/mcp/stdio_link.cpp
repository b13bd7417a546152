#include "stdio_link.h"

#include <poll.h>

#include <csignal>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr double grace_seconds = 2;
/// How far apart an exit and the end of the output may be and still count as one.
constexpr double ending_seconds = 0.5;
constexpr std::size_t kept_log_lines = 20;

/// As a shell would: by the PATH that the server gets, where its entry gives one.
std::vector<std::string> located(const ServerEntry& entry) {
  std::vector<std::string> argv = entry.argv;
  const auto path = entry.environment.find("PATH");
  if (path == entry.environment.end() || contains(argv[0], "/")) return argv;
  std::vector<std::string> folders = split(path->second, ':');
  std::erase_if(folders, [](const std::string& folder) { return !folder.starts_with('/'); });
  argv[0] = find_executable(argv[0], folders).value_or(argv[0]);
  return argv;
}

Child spawn(const ServerEntry& entry, const Pipe& in, const Pipe& out, const Pipe& log) {
  if (!entry.data_folder.empty()) make_directories(entry.data_folder);
  return Child::spawn(
      {.argv = located(entry),
       .directory = entry.directory,
       .environment = {entry.environment.begin(), entry.environment.end()},
       .descriptors = {{0, in.read.get()}, {1, out.write.get()}, {2, log.write.get()}},
       .group = Group::session});
}

}  // namespace

StdioLink::StdioLink(LinkHost& host, const ServerEntry& entry, Handlers handlers, Pipe in, Pipe out,
                     Pipe log)
    : host_(host),
      on_lost_(std::move(handlers.on_lost)),
      child_(spawn(entry, in, out, log)),
      channel_(host.poller, std::move(out.read), std::move(in.write), std::move(handlers.peer),
               [this] { notice_end(); }),
      log_(std::move(log.read)),
      logged_(host.poller.on_readable(log_.get(), [this] { read_log(); })) {
  host_.reapers[child_.pid()] = [this] { reap(); };
}

StdioLink::~StdioLink() {
  if (!status_) host_.reapers.erase(child_.pid());
}

void StdioLink::close(bool is_patient) {
  if (std::exchange(closing_, true) && is_patient) return;
  channel_.writer().close();
  escalation_ = host_.poller.after(is_patient ? grace_seconds : 0, [this] {
    child_.signal(SIGTERM);
    escalation_ = host_.poller.after(grace_seconds, [this] { child_.signal(SIGKILL); });
  });
}

std::string StdioLink::log_tail() const { return log_tail_.last_lines(kept_log_lines); }

void StdioLink::read_log() {
  if (!log_tail_.fill(log_.get())) logged_.reset();
}

void StdioLink::reap() {
  child_.signal(SIGKILL);  // what is left of its group, whose number is ours until the wait
  status_ = child_.wait();
  notice_end();
}

void StdioLink::notice_end() {
  ending_ = host_.poller.after(status_ && channel_.ended() ? 0 : ending_seconds, [this] {
    if (logged_ && is_ready(log_.get(), POLLIN)) read_log();
    on_lost_({LinkFault::broken, status_ ? "it " + status_->text() : "it closed its output"});
  });
}

}  // namespace raider
