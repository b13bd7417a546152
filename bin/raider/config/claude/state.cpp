#include "config/claude/state.h"

#include <unistd.h>

#include <array>
#include <cstring>
#include <utility>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_size = 256 * MiB;
constexpr std::size_t piece_size = 64 * KiB;
/// The end of the keys "mcpServers" and "disabledMcpServers".
constexpr std::string_view suffix = "cpServers\"";

/// Takes the text piece by piece, and empties each object and array that leads to no server.
/// It follows only strings and brackets, which is several times faster than parsing them.
class Pruner {
 public:
  /// A NUL must follow `piece`.
  void take(std::string_view piece) {
    while (!piece.empty()) {
      const bool is_escaped = std::exchange(is_after_backslash_, false);
      const char* marks = is_in_string_ ? "\"\\" : "\"{}[]";
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
      const std::size_t plain = is_escaped ? 1 : std::strcspn(piece.data(), marks);
      if (emptied_at_ == 0) kept_ += piece.substr(0, plain);
      piece.remove_prefix(plain);
      if (is_escaped || piece.empty()) continue;
      take_mark(piece[0]);
      piece.remove_prefix(1);
    }
  }

  [[nodiscard]] const std::string& kept() const { return kept_; }

 private:
  void take_mark(char mark) {
    if (mark == '"') is_in_string_ = !is_in_string_;
    if (mark == '\\') is_after_backslash_ = true;
    if (mark == '}' || mark == ']') close();
    if (emptied_at_ == 0) kept_ += mark;
    if (mark == '{' || mark == '[') open();
  }

  void open() {
    if (++depth_ == 1 || emptied_at_ != 0 || servers_at_ != 0) return;
    const std::string_view key(kept_.data(),
                               kept_.find_last_not_of(": \t\r\n", kept_.size() - 2) + 1);
    const bool leads_on = depth_ == 3 || (depth_ == 2 && key.ends_with("\"projects\""));
    if (!leads_on) (key.ends_with(suffix) ? servers_at_ : emptied_at_) = depth_;
  }

  void close() {
    if (emptied_at_ == depth_) emptied_at_ = 0;
    if (servers_at_ == depth_) servers_at_ = 0;
    if (depth_ > 0) --depth_;
  }

  std::string kept_;
  int depth_ = 0;
  /// The depth of the value that is being emptied, and of the one that is kept whole; else 0.
  int emptied_at_ = 0;
  int servers_at_ = 0;
  bool is_in_string_ = false;
  bool is_after_backslash_ = false;
};

}  // namespace

ClaudeState ClaudeState::read(int fd, const std::string& project) {
  if (::lseek(fd, 0, SEEK_END) > static_cast<off_t>(max_size))
    throw Error("it is larger than {}", size_text(max_size));
  ::lseek(fd, 0, SEEK_SET);
  Pruner pruner;
  std::array<char, piece_size + 1> buffer;
  while (const std::size_t count = read_some(fd, std::span(buffer).first(piece_size))) {
    buffer.at(count) = '\0';
    pruner.take({buffer.data(), count});
  }
  if (!contains(pruner.kept(), suffix)) return {};
  const std::optional<Json> state = Json::try_parse(without_bom(pruner.kept()));
  if (!state) throw Error("not valid JSON");
  const Json local = (*state)["projects"][project];
  return {.user_servers = (*state)["mcpServers"],
          .local_servers = local["mcpServers"],
          .disabled = local["disabledMcpServers"]};
}

}  // namespace raider
