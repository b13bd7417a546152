#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace raider {

/// What `${NAME}` stands for in a server's entry: our environment, with additions.
class Variables {
 public:
  explicit Variables(std::map<std::string, std::string> added) : added_(std::move(added)) {}

  /// Replaces `${NAME}` and `${NAME:-default}`, once. A variable that is set to nothing is set;
  /// one that is unset, without a default, stays as it is written.
  std::string expand(std::string_view text) { return expand(text, false); }
  /// Expands what goes to another host, so the credentials of a model become nothing.
  std::string expand_for_sending(std::string_view text) { return expand(text, true); }

  /// The variables that stayed as they were written.
  [[nodiscard]] const std::set<std::string>& missing() const { return missing_; }
  [[nodiscard]] const std::map<std::string, std::string>& added() const { return added_; }
  [[nodiscard]] std::optional<std::string> get(const std::string& name) const;

 private:
  std::string expand(std::string_view text, bool is_sent);

  std::map<std::string, std::string> added_;
  std::set<std::string> missing_;
};

}  // namespace raider
