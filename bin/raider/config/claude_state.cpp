#include "config/claude_state.h"

#include <cstring>
#include <vector>

#include "common/error.h"
#include "common/json_scan.h"
#include "common/text.h"

namespace raider {
namespace {

/// Whether some member whose name ends in `suffix` holds more than {} or [].
bool has_filled_member(std::string_view text, std::string_view suffix) {
  while (const void* found = ::memmem(text.data(), text.size(), suffix.data(), suffix.size())) {
    text.remove_prefix(static_cast<const char*>(found) - text.data() + suffix.size());
    const std::size_t next = text.find_first_not_of(":{[ \t\r\n");
    if (next == std::string_view::npos || (text[next] != '}' && text[next] != ']')) return true;
  }
  return false;
}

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

ClaudeState parse_claude_state(std::string_view text, const std::string& project) {
  if (!has_filled_member(text, "cpServers\"")) return {};
  Pruner pruner(project);
  std::string scratch;
  if (!scan_json(text, scratch, pruner)) throw Error("not valid JSON");
  const Json local = pruner.result()["projects"][project];
  return {.user_servers = pruner.result()["mcpServers"],
          .local_servers = local["mcpServers"],
          .disabled = local["disabledMcpServers"]};
}

}  // namespace raider
