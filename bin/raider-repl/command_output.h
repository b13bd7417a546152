#pragma once

#include <string>
#include <string_view>

namespace raider {

/// What a ?CMD writes: plain text to show, and its two ends for the model. Memory is bounded.
class CommandOutput {
 public:
  /// Gives the lines that are now whole. Escape sequences and characters can be cut between
  /// reads, but not between lines.
  std::string add(std::string_view bytes);
  /// The last line so far; of a progress bar, its latest state.
  [[nodiscard]] std::string unfinished() const;
  /// Gives the last line, with a newline.
  std::string finish();

  /// All of it up to 20,000 characters, else the first and the last 10,000.
  [[nodiscard]] std::string kept() const;

 private:
  std::string take(std::size_t size);

  std::string line_;
  std::string head_;
  std::string tail_;
  std::size_t characters_ = 0;
};

}  // namespace raider
