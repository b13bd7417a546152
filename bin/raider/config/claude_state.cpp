#include "config/claude_state.h"

#include <array>
#include <cstring>
#include <vector>

#include "common/error.h"
#include "common/fd.h"
#include "common/json_scan.h"
#include "common/text.h"

namespace raider {
namespace {

/// Builds the document without the members that do not lead to a server.
class Pruner final : public JsonVisitor {
 public:
  explicit Pruner(const std::string& project) : project_(project) {}

  [[nodiscard]] const Json& result() const { return result_; }

  void open(bool is_object) override {
    if (skipped_depth_ > 0 || !is_wanted())
      ++skipped_depth_;
    else
      open_.push_back({.value = is_object ? Json::object() : Json::array()});
  }

  void close() override {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return;
    }
    Json value = std::move(open_.back().value);
    open_.pop_back();
    put(std::move(value));
  }

  void key(std::string_view name) override {
    if (skipped_depth_ == 0) open_.back().key = name;
  }

  void scalar(const JsonScalar& value) override {
    if (skipped_depth_ == 0 && is_wanted())
      put(std::visit([](auto scalar) { return Json(scalar); }, value));
  }

 private:
  struct Open {
    Json value;
    std::string key;
  };

  [[nodiscard]] bool is_wanted() const {
    if (open_.empty() || open_[0].key == "mcpServers") return true;
    return open_[0].key == "projects" && (open_.size() < 2 || open_[1].key == project_) &&
           (open_.size() < 3 || open_[2].key.ends_with("cpServers"));
  }

  void put(Json value) {
    if (open_.empty())
      result_ = std::move(value);
    else if (open_.back().value.is_object())
      open_.back().value.set(open_.back().key, std::move(value));
    else
      open_.back().value.push(std::move(value));
  }

  const std::string& project_;
  std::vector<Open> open_;
  std::size_t skipped_depth_ = 0;
  Json result_;
};

}  // namespace

bool may_name_servers(int fd) {
  constexpr std::string_view suffix = "cpServers\"";
  std::array<char, 64 * KiB> buffer;
  std::size_t kept = 0;
  bool is_in_member = false;
  while (const std::size_t count = read_some(fd, std::span(buffer).subspan(kept))) {
    std::string_view text(buffer.data(), kept + count);
    while (true) {
      if (is_in_member) {
        text.remove_prefix(std::min(text.find_first_not_of(":{[ \t\r\n"), text.size()));
        if (text.empty()) break;
        if (text[0] != '}' && text[0] != ']') return true;
      }
      const void* found = ::memmem(text.data(), text.size(), suffix.data(), suffix.size());
      is_in_member = found != nullptr;
      if (!is_in_member) break;
      text.remove_prefix(static_cast<const char*>(found) - text.data() + suffix.size());
    }
    kept = std::min(text.size(), suffix.size() - 1);
    std::memmove(buffer.data(), text.data() + text.size() - kept, kept);
  }
  return is_in_member;
}

ClaudeState parse_claude_state(std::string_view text, const std::string& project) {
  Pruner pruner(project);
  std::string scratch;
  if (!scan_json(text, scratch, pruner)) throw Error("not valid JSON");
  const Json local = pruner.result()["projects"][project];
  return {.user_servers = pruner.result()["mcpServers"],
          .local_servers = local["mcpServers"],
          .disabled = local["disabledMcpServers"]};
}

}  // namespace raider
