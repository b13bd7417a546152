#include "front/prompt_input.h"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text/text.h"
#include "front/pipe_writers.h"

namespace raider {
namespace {

constexpr std::size_t max_input_size = 8 * MiB;
constexpr double silence_seconds = 3;

/// A file that is partly read belongs to whoever is reading it, such as a `while read` loop.
bool is_meant_for_us() {
  struct stat status{};
  if (::fstat(STDIN_FILENO, &status) != 0) return false;
  if (S_ISREG(status.st_mode)) return ::lseek(STDIN_FILENO, 0, SEEK_CUR) == 0;
  return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
}

class InputReader {
 public:
  InputReader(EventLoop& event_loop, bool is_optional, bool is_quiet = false)
      : event_loop_(event_loop),
        is_optional_(is_optional),
        has_warned_(is_quiet),
        is_quiet_(is_quiet) {}

  std::string read() {
    const Poller::Watch readable =
        event_loop_.poller().on_readable(STDIN_FILENO, [this] { take(); });
    if (::isatty(STDIN_FILENO) == 0) await_silence();
    event_loop_.wait([this] { return ended_; });
    return to_utf8(std::string(without_bom(text_)));
  }

  /// This is true if it stopped waiting for an input that nobody writes to.
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }

 private:
  void take() {
    ended_ = !append_some(STDIN_FILENO, text_);
    if (text_.size() > max_input_size)
      throw UsageError(
          "standard input is larger than {}\nhint: name the file in the prompt, and the "
          "model can search it",
          size_text(max_input_size));
  }

  void await_silence() {
    silence_ = event_loop_.poller().after(silence_seconds, [this] { on_silence(); });
  }

  void on_silence() {
    // In this order: a producer may write and leave while we look for it.
    const bool is_forgotten = is_optional_ && text_.empty() && !has_producer(STDIN_FILENO);
    if (ended_ || is_ready(STDIN_FILENO, POLLIN)) return await_silence();
    if (is_forgotten) {
      if (!is_quiet_)
        warn(
            "nothing came on standard input; going on without it (-n skips this wait, '-' "
            "insists)");
      ended_ = has_given_up_ = true;
      return;
    }
    if (!std::exchange(has_warned_, true))
      warn(is_optional_ ? "waiting for standard input (-n leaves it alone)"
                        : "waiting for standard input");
    await_silence();
  }

  EventLoop& event_loop_;
  bool is_optional_;
  bool has_warned_;
  bool is_quiet_;
  std::string text_;
  bool ended_ = false;
  bool has_given_up_ = false;
  Poller::Watch silence_;
};

}  // namespace

TypedPrompt read_prompt(EventLoop& event_loop, const Options& options) {
  std::vector<std::string> words = options.words.all;
  const bool insists = std::erase(words, "-") > 0;
  if (insists && options.ignores_stdin) throw UsageError("-n and '-' exclude each other");
  const std::string typed = join(words, " ");

  const bool is_offered = words.empty() ? ::isatty(STDIN_FILENO) == 0 : is_meant_for_us();
  const bool reads = insists || (is_offered && !options.ignores_stdin);
  InputReader reader(event_loop, !insists && !words.empty(), options.quiet);
  const std::string input = reads ? reader.read() : "";
  const auto note = [&](const std::string& text) {
    if (!options.quiet) warn(text);
  };

  if (trim(typed).empty() && trim(input).empty())
    throw UsageError(
        "no prompt\nhint: give one as words or on standard input; see 'raider --help'");
  if (trim(input).empty()) {
    if (insists)
      throw UsageError("standard input is empty\nhint: without '-', the prompt may go alone");
    if (reads && !reader.has_given_up()) note("standard input is empty; going on without it");
    return {typed, true};
  }
  if (trim(typed).empty()) return {input, false};
  note(fmt::format("attached {} from standard input", size_text(input.size())));
  return {typed, true,
          fmt::format("\n\n<stdin>\n{}{}</stdin>", input, input.ends_with('\n') ? "" : "\n")};
}

std::string read_standard_input(EventLoop& event_loop) {
  return ::isatty(STDIN_FILENO) != 0 ? "" : InputReader(event_loop, false).read();
}

}  // namespace raider
