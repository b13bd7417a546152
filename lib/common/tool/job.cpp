#include "common/tool/job.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/notification.h"
#include "common/tool/call.h"

namespace raider {

struct Job::Shared {
  /// An owner that dies without a word leaves this.
  JobEnd end{.killed = true};
  std::array<char, KiB> command{};
  std::array<char, 64> spool{};
  OutputBuffer output;
};

namespace {

/// A sandboxed command can write in the jobs' folder, and must not lead us out of it.
constexpr int no_link = O_NOFOLLOW;

class Lock {
 public:
  explicit Lock(const Fd& file) : fd_(file.get()) { ::flock(fd_, LOCK_EX); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { ::flock(fd_, LOCK_UN); }

 private:
  int fd_;
};

/// Not open once the owner is gone.
Fd line_to_owner(const std::string& path) {
  return Fd(::open((path + ".control").c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC | no_link));
}

std::string text_in(std::span<const char> field) {
  // Any command can write to the file, so the NUL may be gone.
  return {field.begin(), std::ranges::find(field, '\0')};
}

}  // namespace

std::string JobEnd::status() const {
  if (killed) return "killed";
  return exit_code == 0 ? "completed" : "failed";
}

std::string JobEnd::text() const {
  return killed ? "was stopped" : fmt::format("ended with exit code {}", exit_code);
}

Job::Job(std::string id, Fd file, Fd control)
    : id_(std::move(id)), file_(std::move(file)), control_(std::move(control)) {
  if (::ftruncate(file_.get(), sizeof(Shared)) != 0) throw SysError("cannot use '{}'", id_);
  void* memory =
      ::mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  if (memory == MAP_FAILED) throw SysError("cannot map the output of '{}'", id_);
  shared_.reset(static_cast<Shared*>(memory), [](Shared* all) { ::munmap(all, sizeof(Shared)); });
}

Job Job::create(std::string_view kind, std::string_view command, Kept kept) {
  if (!state_path(StateScope::process, ""))
    throw Error("cannot run in the background without RAIDER_STATE_DIR");
  for (int number = 1;; ++number) {
    const std::string id = fmt::format("{}_{}", kind, number);
    const std::string path = state_path(StateScope::process, id).value();
    if (::mkfifo((path + ".control").c_str(), 0600) != 0) {
      if (errno == EEXIST) continue;
      throw SysError("cannot create '{}.control'", path);
    }
    Job job(id, Fd::open(path, O_RDWR | O_CREAT | no_link, 0600),
            Fd::open(path + ".control", O_RDWR | no_link));
    // Space is taken now: a full disk must be an error here, not a SIGBUS later.
    const off_t size = kept == Kept::output ? sizeof(Shared) : 4 * KiB;
    if (const int code = ::posix_fallocate(job.file_.get(), 0, size))
      throw SysError(code, "cannot make room for '{}'", id);
    new (job.shared_.get()) Shared;
    one_line(command, 200).copy(job.shared_->command.data(), KiB - 1);
    return job;
  }
}

std::optional<Job> Job::open(const std::string& id) {
  const auto path = state_path(StateScope::process, id);
  if (!path || contains(id, "/") || !is_regular_file(*path) || !exists(*path + ".control"))
    return std::nullopt;
  return Job(id, Fd::open(*path, O_RDWR | no_link), line_to_owner(*path));
}

std::vector<std::string> Job::running(std::string_view kind) {
  std::vector<std::string> ids;
  for (int number = 1;; ++number) {
    const std::string id = fmt::format("{}_{}", kind, number);
    const auto path = state_path(StateScope::process, id);
    if (!path || !exists(*path + ".control")) return ids;
    if (line_to_owner(*path)) ids.push_back(id);
  }
}

std::string Job::command() const { return text_in(shared_->command); }
std::string Job::spool() const { return text_in(shared_->spool); }

void Job::set_spool(std::string_view name) {
  name.copy(shared_->spool.data(), shared_->spool.size() - 1);
}

void Job::append(std::string_view bytes) {
  const Lock lock(file_);
  shared_->output.append(bytes);
}

void Job::record_end(JobEnd end) {
  const Lock lock(file_);
  shared_->end = end;
  free_unused_space();
  control_.close();
}

void Job::free_unused_space() {
  const auto used = sizeof(Shared) - sizeof(OutputBuffer) + shared_->output.footprint();
  ::fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(used),
              sizeof(Shared));
}

std::optional<JobEnd> Job::wait(double seconds) {
  if (control_ && !is_ready(control_.get(), 0, static_cast<int>(seconds * 1000)))
    return std::nullopt;
  return shared_->end;
}

void Job::stop() {
  constexpr double patience_seconds = 10;
  if (wait(0)) throw Error("'{}' is not running", id_);
  if (::write(control_.get(), "\n", 1) < 0 && errno != EPIPE)
    throw SysError("cannot stop '{}'", id_);
  if (!wait(patience_seconds)) throw Error("'{}' does not stop", id_);
}

Output Job::take_output(Leave leave) {
  const Lock lock(file_);
  Output output = shared_->output.content();
  shared_->output.clear();
  if (leave == Leave::nothing) free_unused_space();
  std::string& last = output.tail.empty() ? output.head : output.tail;
  std::size_t end = last.size();
  if (leave == Leave::character) end -= unfinished_character(last);
  if (leave == Leave::line && (output.tail.empty() || contains(last, "\n")))
    end = last.rfind('\n') + 1;
  shared_->output.append(std::string_view(last).substr(end));
  last.resize(end);
  return output;
}

Output Job::peek_output() const {
  const Lock lock(file_);
  return shared_->output.content();
}

void print_job_notice(const Job& job, const std::string& call, std::vector<Tagged> elements) {
  elements.insert(elements.begin(), {{"task-id", job.id()}, {"tool-use-id", call}});
  write_record(STDOUT_FILENO,
               record("job.notice", {{"id", job.id()}, {"content", task_notification(elements)}}));
}

double bounded_timeout(std::int64_t seconds, int fallback) {
  return seconds > 0 ? static_cast<double>(std::min<std::int64_t>(seconds, 600)) : fallback;
}

}  // namespace raider
