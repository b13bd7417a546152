#include "stages/checkpoints.h"

#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"

namespace raider {
namespace {

constexpr const char* program = "raider-checkpoint";
constexpr int patience_seconds = 120;

/// Null for a call that changes no file; without `paths` for one that may change any.
Json change_by(const ToolInvocation& invocation) {
  const Tool& tool = *invocation.tool;
  if (tool.effect == Effect::write && tool.group != "worktree") {
    const Json paths = tool.paths_in(invocation.arguments);
    Json change = record("change.due");
    return change.set_if_any("paths", paths);
  }
  const bool only_reads = !invocation.sandbox.is_null() && invocation.sandbox["writable"].empty();
  const bool runs_code =
      tool.effect == Effect::code || (tool.effect == Effect::network && !tool.server.empty());
  return runs_code && !only_reads ? record("change.due") : Json();
}

std::string words_of(std::string_view text) {
  return replace_all(trim(text), fmt::format("{}: ", program), "");
}

}  // namespace

struct Checkpoints::Recorder {
  Pipe in = Pipe::create();
  Pipe out = Pipe::create();
  Fd errors = Fd::in_memory("");
  std::optional<Child> child;
  std::optional<RecordReader> reader;
  int output = out.read.get();
  int unanswered = 0;
  bool expects_any_change = false;

  Recorder(Stages& stages, const std::string& root) {
    child.emplace(
        Child::spawn({.argv = {find_program(program), "record", "-r", root, "--session",
                               stages.output.session_id()},
                      .descriptors = {{0, in.read.get()}, {1, out.write.get()}, {2, errors.get()}},
                      .blocks_signals = true}));
    in.read.close();
    out.write.close();
    const auto take = [this, &stages](const Json& told) {
      if (told["type"] == "change.ready") --unanswered;
      if (told["type"] == "notice") stages.output.notice(told["text"].text());
    };
    reader.emplace(stages.event_loop.poller(), std::move(out.read),
                   RecordReader::Handlers{.on_record = take, .on_malformed = warn});
  }

  [[nodiscard]] bool is_ready() const { return unanswered <= 0 || reader->ended(); }
};

Checkpoints::Checkpoints(Stages& stages, const Options& options, const Settings& settings)
    : stages_(stages),
      settings_(settings),
      is_on_(!options.no_session && options.tool_runner.empty() && options.work_in.empty()) {}

Checkpoints::~Checkpoints() {
  try {
    end_run();
  } catch (const std::exception& error) {
    warn(error.what());
  }
}

void Checkpoints::before(const ToolInvocation& invocation) {
  if (!is_on_ || invocation.root != settings_.root) return;
  const Json change = change_by(invocation);
  if (change.is_null()) return;
  announce(change);
  if (!recorder_) return;
  const auto is_ready = [this] { return recorder_->is_ready(); };
  if (!is_ready()) {
    stages_.event_loop.wait(is_ready, patience_seconds);
    stages_.event_loop.check();
  }
  if (!is_ready()) recorder_->child->signal(SIGKILL);
}

void Checkpoints::before_foreign(const Json& change) {
  if (is_on_) announce(change);
  if (recorder_) block_until([this] { return recorder_->is_ready(); });
}

void Checkpoints::announce(const Json& change) {
  if (stages_.supervisor.uplink) return stages_.supervisor.uplink(change);
  const bool is_any = !change.has("paths");
  if (has_failed_ || (is_any && recorder_ && recorder_->expects_any_change)) return;
  if (is_any && !exists(join_path(settings_.repository, ".git"))) return;
  try {
    if (!recorder_) recorder_ = std::make_unique<Recorder>(stages_, settings_.root);
    recorder_->expects_any_change = recorder_->expects_any_change || is_any;
    write_record(recorder_->in.write.get(), change);
    ++recorder_->unanswered;
  } catch (const Error& error) {
    has_failed_ = true;
    // One that has started tells its own trouble, at the end.
    if (!recorder_)
      stages_.output.notice(fmt::format("this run cannot be undone: {}", error.what()));
  }
}

void Checkpoints::note_pause(double from, double to) {
  try {
    write_record(recorder_->in.write.get(), record("change.none", {{"from", from}, {"to", to}}));
  } catch (const SysError&) {
    has_failed_ = true;
  }
}

void Checkpoints::block_until(const std::function<bool()>& done) {
  while (!done()) {
    if (!is_ready(recorder_->output, POLLIN, patience_seconds * 1000))
      recorder_->child->signal(SIGKILL);
    recorder_->reader->drain();
  }
}

void Checkpoints::end_run() {
  has_failed_ = false;
  if (!recorder_) return;
  recorder_->in.write.close();
  block_until([this] { return recorder_->reader->ended(); });
  const std::unique_ptr<Recorder> ended = std::move(recorder_);
  const ExitStatus status = ended->child->wait();
  if (status.ok()) return;
  ::lseek(ended->errors.get(), 0, SEEK_SET);
  const std::string why = words_of(read_all(ended->errors.get(), 16 * MiB, program));
  stages_.output.notice("this run cannot be undone: " +
                        (why.empty() ? fmt::format("{} {}", program, status.text()) : why));
}

std::string Checkpoints::undo() {
  if (!is_on_) throw Error("there are no checkpoints with --no-session or --tool-runner");
  end_run();
  const std::string session = stages_.output.await_session();
  if (session.empty()) throw Error("nothing to undo in this session");
  const Captured done =
      capture({.argv = {find_program(program), "undo", "-r", settings_.root, session}}, {},
              {.seconds = 3600, .bytes = 256 * MiB});
  if (!done.ok() && done.out.empty()) throw Error("{}", words_of(done.err));
  return done.out + words_of(done.err);
}

}  // namespace raider
