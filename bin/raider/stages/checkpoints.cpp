#include "stages/checkpoints.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "common/shell/read_only.h"
#include "common/text/words.h"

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
  if (!runs_code || only_reads || Checkpoints::only_reads_or_sleeps(invocation)) return {};
  Json change = record("change.due");
  return change.set_if_any("command", invocation.arguments[tool.command_argument].text());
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
  std::function<void(const std::string&)> on_notice;
  int output = out.read.get();
  int unanswered = 0;

  Recorder(Stages& stages, const std::string& root, bool is_attended) {
    Arguments argv{find_program(program),     "record", "-r", root, "--session",
                   stages.output.session_id()};
    if (is_attended) argv.emplace_back("--attended");
    child.emplace(
        Child::spawn({.argv = argv,
                      .descriptors = {{0, in.read.get()}, {1, out.write.get()}, {2, errors.get()}},
                      .blocks_signals = true}));
    in.read.close();
    out.write.close();
    on_notice = [&stages](const std::string& text) { stages.output.notice(text); };
    const auto take = [this](const Json& told) {
      if (told["type"] == "change.ready") --unanswered;
      if (told["type"] == "notice") on_notice(told["text"].text());
    };
    reader.emplace(stages.event_loop.poller(), std::move(out.read),
                   RecordReader::Handlers{.on_record = take, .on_malformed = warn});
  }

  [[nodiscard]] bool is_ready() const { return unanswered <= 0 || reader->ended(); }
};

Checkpoints::Checkpoints(Stages& stages, const Options& options, const Settings& settings)
    : stages_(stages),
      settings_(settings),
      is_on_(!options.no_session && options.tool_runner.empty() && options.work_in.empty()),
      has_front_end_(options.rpc) {}

Checkpoints::~Checkpoints() {
  try {
    // The recorder waits for the supervisor, which ends what the tools have left running.
    if (recorder_) stages_.supervisor.dismiss();
    close(warn);
  } catch (const std::exception& error) {
    warn(error.what());
  }
}

bool Checkpoints::only_reads_or_sleeps(const ToolInvocation& invocation) {
  const Tool& tool = *invocation.tool;
  if (tool.command_argument.empty() || !tool.program.empty()) return false;
  const Script script = parse_shell(invocation.arguments[tool.command_argument].text());
  return script.opaque.empty() && script.is_complete &&
         std::ranges::all_of(script.commands, [](const SimpleCommand& command) {
           const std::vector<std::string> words = command.values();
           return words.at(0) == "sleep" || (may_be_read_only(command) && reading_of(words));
         });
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

void Checkpoints::announce(Json change) {
  if (stages_.supervisor.uplink) return stages_.supervisor.uplink(change);
  const bool is_any = !change.has("paths");
  if (has_failed_) return;
  if (is_any && !exists(join_path(settings_.repository, ".git"))) return;
  try {
    if (!recorder_)
      recorder_ = std::make_unique<Recorder>(stages_, settings_.root,
                                             has_front_end_ || ::isatty(STDERR_FILENO) != 0);
    write_record(recorder_->in.write.get(), change.set("worker", stages_.supervisor.local_pid()));
    ++recorder_->unanswered;
  } catch (const Error& error) {
    has_failed_ = true;
    // One that has started tells its own trouble, at the end.
    if (!recorder_)
      stages_.output.notice(fmt::format("this run cannot be undone: {}", error.what()));
  }
}

void Checkpoints::note_pause(double from, double to) {
  tell(record("change.none", {{"from", from}, {"to", to}}));
}

void Checkpoints::tell(const Json& record) {
  try {
    write_record(recorder_->in.write.get(), record);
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
  if (recorder_) {
    const bool has_processes = stages_.supervisor.has_processes();
    if (has_processes && !has_front_end_) return;
    tell(record("change.end", {{"left_running", has_processes}}));
    close(recorder_->on_notice);
  }
  has_failed_ = false;
}

void Checkpoints::close(std::function<void(const std::string&)> notice) {
  if (!recorder_) return;
  recorder_->on_notice = std::move(notice);
  recorder_->in.write.close();
  block_until([this] { return recorder_->reader->ended(); });
  const std::unique_ptr<Recorder> ended = std::move(recorder_);
  const ExitStatus status = ended->child->wait();
  if (status.ok()) return;
  ::lseek(ended->errors.get(), 0, SEEK_SET);
  const std::string why = words_of(read_all(ended->errors.get(), 16 * MiB, program));
  ended->on_notice("this run cannot be undone: " +
                   (why.empty() ? fmt::format("{} {}", program, status.text()) : why));
}

std::string Checkpoints::undo(const UndoRequest& request, Person* person) {
  if (!is_on_) throw Error("there are no checkpoints with --no-session or --tool-runner");
  end_run();
  const std::string session = stages_.output.await_session();
  if (session.empty()) throw Error("nothing to undo in this session");
  const auto attempt = [&](const std::string& by_time) {
    Arguments arguments{find_program(program), "undo",  "-r",
                        settings_.root,        session, "--by-time=" + by_time};
    if (request.is_partial) arguments.emplace_back("--partial");
    if (request.since) arguments.push_back(fmt::format("--since={}", *request.since));
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), request.paths.begin(), request.paths.end());
    return capture({.argv = arguments}, {}, {.seconds = 3600, .bytes = 256 * MiB});
  };
  Captured done = attempt(person != nullptr && person->is_there() ? "stop" : "take");
  if (person != nullptr && done.status.code == static_cast<int>(Exit::locked)) {
    const Json question = record(
        "question.asked",
        {{"call", "undo"}, {"question", trim(done.out)}, {"options", Json::array({"yes", "no"})}});
    stages_.output.emit(question);
    const std::string answer = person->answer_to(question).value_or(Json())["text"].text();
    const std::optional<bool> is_yes =
        trim(answer).empty() ? std::nullopt : parse_flag(trim(answer));
    if (!is_yes) throw Error("nothing is undone");
    done = attempt(*is_yes ? "take" : "leave");
  }
  if (!done.ok()) throw Error("{}", words_of(done.err));
  return done.out + words_of(done.err);
}

std::string Checkpoints::diff() {
  if (!is_on_) throw Error("there are no checkpoints with --no-session or --tool-runner");
  const std::string session = stages_.output.await_session();
  if (session.empty()) return "";
  Captured done =
      capture({.argv = {find_program(program), "diff", "-r", settings_.root, "--session", session}},
              {}, {.seconds = 3600, .bytes = 256 * MiB});
  if (!done.ok()) throw Error("{} {}", program, done.problem());
  if (!done.err.empty()) stages_.output.notice(words_of(done.err));
  return std::move(done.out);
}

}  // namespace raider
