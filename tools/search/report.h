#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "walk.h"

namespace raider {

/// The most that a search prints.
inline constexpr std::size_t max_report_size = 100'000;

/// The result of a search: its lines, then a footer for each way in which they are not all.
class Report {
 public:
  Report(const Found& found, const CallContext& context);

  /// Adds lines from `first` on, up to `limit` of them and while they fit. Returns how many.
  std::size_t show(const std::vector<std::string>& lines, std::size_t first, std::size_t limit);
  void note(std::string_view text);
  /// Says nothing if `count` is 0.
  void note_left_out(std::size_t count, std::string_view what);

  [[nodiscard]] std::string text() const;

 private:
  std::string lines_;
  std::string footer_;
  /// What is always left out, and so is worth a word only where nothing was found.
  std::string usual_gaps_;
  std::size_t max_size_;
};

}  // namespace raider
