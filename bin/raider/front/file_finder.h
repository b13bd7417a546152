#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "common/json/coprocess.h"

namespace raider {

/// Our end of raider-find-files, which starts with the first search. It works beside a run, and
/// however large the tree is, it holds up nothing.
class FileFinder {
 public:
  /// Gets the members of the reply: `files`, or `error`.
  using Then = std::function<void(Json)>;

  explicit FileFinder(Poller& poller) : poller_(poller) {}

  void find(const std::string& root, const std::string& query, Then then);
  [[nodiscard]] bool is_searching() const { return !waiting_.empty(); }

 private:
  void answer(Json members);

  Poller& poller_;
  std::deque<Then> waiting_;
  std::optional<Coprocess> process_;
};

}  // namespace raider
