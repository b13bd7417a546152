#include "tool_process.h"

#include <poll.h>

#include <array>
#include <csignal>

#include "common/descendants.h"
#include "common/error.h"

namespace raider {
namespace {

constexpr std::size_t max_result_characters = 120'000;
constexpr std::size_t max_printed = 16 * MiB;
constexpr double grace_seconds = 1;
/// Enough reads to empty the largest pipe; a child of the tool may keep filling it.
constexpr int last_reads = 17;

Child spawn(const Launch& launch, LineWriter& writer, const Fd& in, const Fd& output,
            const Fd& errors) {
  // First, so that the tool never has to wait for its arguments.
  writer.write(launch.arguments);
  if (!launch.is_jsonl) writer.close();
  Command command = launch.command;
  command.descriptors.insert({{0, in.get()}, {1, output.get()}, {2, errors.get()}});
  return Child::spawn(command);
}

bool append_some(const Fd& fd, std::string& text) {
  std::array<char, 64 * KiB> buffer;
  const std::size_t count = read_some(fd.get(), buffer);
  text.append(buffer.data(), count);
  return count > 0;
}

/// A command can print in the name of its tool, and must not reach out of the sandbox that way.
bool is_harmless(const std::string& type) {
  return is_among(type, {"tool.result", "job.notice", "job.started", "job.ended", "job.waiting",
                         "request.ask"});
}

void append_paragraph(std::string& text, std::string_view more) {
  if (more.ends_with('\n')) more.remove_suffix(1);
  if (!text.empty() && !more.empty()) text += '\n';
  text += more;
}

}  // namespace

Json tool_result(std::string_view call, std::string_view status, std::string_view content) {
  return record("tool.result",
                {{"call", call},
                 {"status", status},
                 {"content", cut_middle(to_utf8(std::string(content)), max_result_characters)}});
}

ToolProcess::ToolProcess(Poller& poller, LineWriter& out, const Launch& launch, Pipe in,
                         Pipe output, Pipe errors)
    : poller_(poller),
      out_(out),
      call_(launch.call),
      name_(launch.name),
      is_jsonl_(launch.is_jsonl),
      is_sandboxed_(launch.is_sandboxed),
      timeout_(launch.timeout),
      stdin_(poller, std::move(in.write)),
      child_(spawn(launch, stdin_, in.read, output.write, errors.write)),
      stdout_(std::move(output.read)),
      stderr_(std::move(errors.read)),
      stdout_watch_(poller.on_readable(stdout_.get(), [this] { read_stdout(); })),
      stderr_watch_(poller.on_readable(stderr_.get(), [this] { read_stderr(); })) {
  start_clock();
}

void ToolProcess::start_clock() {
  timer_ = poller_.after(timeout_, [this] {
    stop("failed", fmt::format("gave no result within {:g} seconds", timeout_));
  });
}

void ToolProcess::answer(const Json& answer) {
  stdin_.send(answer);
  if (!verdict_) start_clock();
}

void ToolProcess::cancel() { stop("cancelled", "was cancelled"); }

void ToolProcess::read_stdout() {
  const bool more = is_jsonl_ ? lines_.fill(stdout_.get()) : append_some(stdout_, printed_);
  if (is_jsonl_) take_records();
  if (printed_.size() > max_printed)
    refuse_output(fmt::format("printed more than {}", size_text(max_printed)));
  if (more) return;
  stdout_watch_.reset();
  stdout_.close();
}

void ToolProcess::read_stderr() {
  if (complaints_.fill(stderr_.get())) return;
  stderr_watch_.reset();
  stderr_.close();
}

void ToolProcess::take_records() {
  try {
    while (const auto line = lines_.next()) take_record(parse_record(*line));
  } catch (const Error& error) {
    refuse_output(
        fmt::format("broke the protocol in line {}: {}", lines_.line_number(), error.what()));
  }
}

void ToolProcess::take_record(Json record) {
  const std::string type = record["type"].text();
  if (type == "resolved") throw Error("a tool cannot send 'resolved'");
  if (is_sandboxed_ && !is_harmless(type)) throw Error("a sandboxed tool cannot send '{}'", type);
  if (type != "tool.result") {
    if (verdict_) return;
    if (out_.backlog() > max_backlog) throw Error("too many records");
    if (type.starts_with("request.")) timer_.reset();  // a person may take any time to answer
    return out_.send(record.set("call", call_));
  }
  if (answered_) return;
  const std::string status = record.has("status") ? record["status"].text() : "succeeded";
  if (status != "succeeded" && status != "failed")
    throw Error("'status' is neither 'succeeded' nor 'failed'");
  const std::string& content = record.string("content");
  if (verdict_) {
    printed_ = content;
    return;
  }
  Json result = tool_result(call_, status, content);
  finish(result.set_if_any("images", record["images"]));
}

void ToolProcess::refuse_output(std::string_view problem) {
  stdout_watch_.reset();
  stdout_.close();
  stop("failed", problem);
}

void ToolProcess::stop(std::string_view status, std::string_view problem) {
  if (verdict_) return;
  verdict_ = {std::string(status), fmt::format("the tool '{}' {}", name_, problem)};
  child_.signal(SIGTERM);
  timer_ = poller_.after(grace_seconds, [this] { kill(); });
}

void ToolProcess::kill() const {
  if (exited_) return;
  for (const pid_t pid : descendants_of(child_.pid())) ::kill(pid, SIGKILL);
  child_.signal(SIGKILL);
}

void ToolProcess::on_exit() {
  const auto has_more = [](const Fd& fd) { return fd && is_ready(fd.get(), POLLIN); };
  for (int i = 0; i < last_reads && has_more(stdout_); ++i) read_stdout();
  for (int i = 0; i < last_reads && has_more(stderr_); ++i) read_stderr();
  if (verdict_) kill();
  exited_ = true;
  const ExitStatus status = child_.wait();
  if (!answered_) conclude(status);
}

void ToolProcess::abandon() {
  if (exited_) return;
  // It was reaped already: this only keeps its id, which is free again, from being signalled.
  if (::kill(child_.pid(), 0) != 0) child_.wait();
  exited_ = true;
  cancel();
  if (!answered_) conclude({});
}

void ToolProcess::conclude(ExitStatus status) {
  std::string content;
  append_paragraph(content, printed_);
  if (status.ok() && !is_jsonl_ && !verdict_)
    return finish(tool_result(call_, "succeeded", content));
  append_paragraph(content, complaints_.text());
  if (verdict_)
    append_paragraph(content, verdict_->reason);
  else if (is_jsonl_ || status.signal != 0 || trim(content).empty())
    append_paragraph(content, fmt::format("the tool '{}' {}{}", name_, status.text(),
                                          is_jsonl_ ? " before its 'tool.result'" : ""));
  finish(tool_result(call_, verdict_ ? verdict_->status : "failed", content));
}

void ToolProcess::finish(const Json& result) {
  answered_ = true;
  out_.send(result);
  timer_.reset();
  stdin_.close();
}

}  // namespace raider
