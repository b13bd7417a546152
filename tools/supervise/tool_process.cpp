#include "tool_process.h"

#include <poll.h>

#include <csignal>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "records.h"

namespace raider {
namespace {

constexpr std::size_t max_printed = 16 * MiB;
constexpr double grace_seconds = 1;
/// Enough reads to empty the largest pipe; a child of the tool may keep filling it.
constexpr int last_reads = 17;

void append_paragraph(std::string& text, std::string_view more) {
  if (more.ends_with('\n')) more.remove_suffix(1);
  if (!text.empty() && !more.empty()) text += '\n';
  text += more;
}

}  // namespace

ToolProcess::ToolProcess(Poller& poller, LineWriter& out, ToolInvocation launch,
                         std::optional<PipedChild> stood_by)
    : poller_(poller),
      out_(out),
      launch_(std::move(launch)),
      process_(stood_by ? std::move(*stood_by) : PipedChild::start(launch_.command)),
      stdin_(poller, std::move(process_.in)),
      stdout_watch_(poller.on_readable(process_.out.get(), [this] { read_stdout(); })),
      stderr_watch_(poller.on_readable(process_.errors.get(), [this] { read_stderr(); })) {
  launch_.keys.close();
  launch_.confinement.options.close();
  stdin_.write((stood_by ? launch_.context : "") + std::exchange(launch_.arguments, {}));
  if (!launch_.is_jsonl) stdin_.close();
  start_clock();
}

void ToolProcess::start_clock() {
  timer_ = poller_.after(launch_.timeout, [this] {
    stop("failed", fmt::format("gave no result within {:g} seconds", launch_.timeout));
  });
}

void ToolProcess::answer(const Json& answer) {
  stdin_.send(answer);
  if (!verdict_ && !exited_) start_clock();
}

void ToolProcess::cancel() { stop("cancelled", "was cancelled"); }

void ToolProcess::read_stdout() {
  const bool more = launch_.is_jsonl ? lines_.fill(process_.out.get())
                                     : append_some(process_.out.get(), printed_);
  if (launch_.is_jsonl) take_records();
  if (printed_.size() > max_printed)
    refuse_output(fmt::format("printed more than {}", size_text(max_printed)));
  if (more) return;
  close_stdout();
  if (!process_.errors) await_late_output();
}

void ToolProcess::close_stdout() {
  stdout_watch_.reset();
  process_.out.close();
  end_jobs();
}

/// For a tool that can no longer say so: the run would wait for ever.
void ToolProcess::end_jobs() {
  for (const std::string& id : std::exchange(awaited_jobs_, {})) {
    if (answered_) out_.send(lost_job_notice(launch_, id));
    out_.send(record("job.ended", {{"call", launch_.call}, {"id", id}}));
  }
}

void ToolProcess::read_stderr() {
  if (complaints_.fill(process_.errors.get())) return;
  stderr_watch_.reset();
  process_.errors.close();
  if (!process_.out) await_late_output();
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
  if (launch_.is_sandboxed && !is_harmless(type))
    throw Error("a sandboxed tool cannot send '{}'", type);
  if (type != "tool.result") {
    if (verdict_) return;
    if (out_.backlog() > max_backlog) throw Error("too many records");
    // A person may take any time to answer.
    if (type.starts_with("request.") && !exited_) timer_.reset();
    if (type == "job.started") has_job_ = true;
    if (type == "job.started" && record["awaited"].flag())
      awaited_jobs_.insert(record["id"].text());
    if (type == "job.ended") awaited_jobs_.erase(record["id"].text());
    return out_.send(record.set("call", launch_.call));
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
  const Json images = checked_images(record["images"]);
  // By its path, so that a script which wraps such a tool does not seem to make the offer too.
  offers_standby_ = launch_.may_start_ahead && record["standby"].text() == launch_.command.argv[0];
  Json result = tool_result(launch_.call, status, content);
  finish(result.set_if_any("images", images));
}

void ToolProcess::refuse_output(std::string_view problem) {
  close_stdout();
  stop("failed", problem);
}

void ToolProcess::stop(std::string_view status, std::string_view problem) {
  if (verdict_) return;
  verdict_ = {std::string(status), fmt::format("the tool '{}' {}", launch_.name, problem)};
  if (!answered_) end_jobs();
  if (exited_) return await_late_output();
  process_.child.signal(SIGTERM);
  timer_ = poller_.after(grace_seconds, [this] { kill(); });
}

void ToolProcess::kill() const {
  if (exited_) return;
  for (const pid_t pid : descendants_of(process_.child.pid())) ::kill(pid, SIGKILL);
  process_.child.signal(SIGKILL);
}

void ToolProcess::on_exit() {
  drain();
  if (verdict_) kill();
  exited_ = true;
  status_ = process_.child.wait();
  await_late_output();
}

void ToolProcess::drain() {
  const auto has_more = [](const Fd& fd) { return fd && is_ready(fd.get(), POLLIN); };
  for (int i = 0; i < last_reads && has_more(process_.out); ++i) read_stdout();
  for (int i = 0; i < last_reads && has_more(process_.errors); ++i) read_stderr();
}

void ToolProcess::await_late_output() {
  if (!exited_ || answered_) return;
  if (verdict_ || (!process_.out && !process_.errors)) return conclude();
  timer_.reset();
  late_output_.emplace(poller_, std::vector{process_.out.get(), process_.errors.get()}, [this] {
    drain();
    // Its last line may lack the newline.
    if (launch_.is_jsonl && process_.out && lines_.fill(Fd::in_memory("\n").get())) take_records();
    if (!answered_) conclude();
  });
}

void ToolProcess::abandon() {
  if (exited_ && !answered_) return conclude();
  if (exited_) return;
  // It was reaped already: this only keeps its id, which is free again, from being signalled.
  if (::kill(process_.child.pid(), 0) != 0) process_.child.wait();
  exited_ = true;
  cancel();
  if (!answered_) conclude();
}

void ToolProcess::conclude() {
  std::string content;
  append_paragraph(content, printed_);
  if (status_.ok() && !launch_.is_jsonl && !verdict_)
    return finish(tool_result(launch_.call, "succeeded", content));
  append_paragraph(content, complaints_.text());
  if (verdict_)
    append_paragraph(content, verdict_->reason);
  else if (launch_.is_jsonl || status_.signal != 0 || trim(content).empty())
    append_paragraph(content, fmt::format("the tool '{}' {}{}", launch_.name, status_.text(),
                                          launch_.is_jsonl ? " before its 'tool.result'" : ""));
  finish(tool_result(launch_.call, verdict_ ? verdict_->status : "failed", content));
}

void ToolProcess::finish(Json result) {
  answered_ = true;
  if (launch_.is_sandboxed && result["status"] == "failed")
    result.set("content", result["content"].text() + sandbox_remark(result["content"].text()));
  if (const auto settle = std::exchange(launch_.confinement.settle, {})) {
    const auto [refusals, warnings] = settle();
    if (!refusals.empty()) result.set("status", "failed");
    if (const std::string notes = refusals + warnings; !notes.empty())
      result.set("content", result["content"].text() + to_utf8(notes));
  }
  out_.send(result);
  timer_.reset();
  late_output_.reset();
  stdin_.close();
}

}  // namespace raider
