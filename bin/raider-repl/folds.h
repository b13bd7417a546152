#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "common/render/terminal.h"

namespace raider {

/// Shows a few lines of a long text, and keeps the whole for when the person asks to see it.
class Folds {
 public:
  struct Fold {
    /// What the text belongs to, for the line above it when it is expanded.
    std::string title;
    std::string text;
    bool is_diff = false;
  };

  /// `how` tells the person what expands a fold.
  explicit Folds(std::string how) : how_(std::move(how)) {}

  /// Rows for the first `head` and the last `tail` lines, and one that counts the others.
  std::string show(Fold fold, std::size_t head, std::size_t tail, const Terminal& terminal);
  /// Keeps a text of which the caller shows a part.
  void keep(Fold fold);
  /// All rows of the latest fold that has not been expanded; none if there is no such fold.
  std::string expand(const Terminal& terminal);

 private:
  std::string how_;
  std::deque<Fold> kept_;
  std::size_t kept_size_ = 0;
};

/// The last `count` lines of a text, dim and cut to the window.
std::string last_rows(std::string_view text, std::size_t count, const Terminal& terminal);

}  // namespace raider
