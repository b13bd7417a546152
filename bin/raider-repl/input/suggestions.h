#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "input/choice.h"

namespace raider {

/// Finds what a `/command` or an `@path` could become, and passes that on at once or later.
using Completer =
    std::function<void(const std::string& word, std::function<void(std::vector<Choice>)>)>;

/// The list under the input that follows the `/command` or `@path` before the cursor.
/// At most one search is under way, so fast typing costs no more than slow typing.
class Suggestions {
 public:
  /// `replace` puts a text in the place of so many bytes before the cursor.
  Suggestions(Completer completer, std::function<void(const std::string&, std::size_t)> replace)
      : completer_(std::move(completer)), replace_(std::move(replace)) {}

  /// Takes the input up to the cursor, after each change.
  void follow(std::string_view before_cursor);
  /// Hides the list until the word changes.
  void close() { choices_.clear(); }
  void move(int steps);
  /// Puts the selected choice into the input, once the search has ended.
  void accept();

  /// Whether the cursor is behind a word that can be completed.
  [[nodiscard]] bool has_word() const { return !word_.empty(); }
  [[nodiscard]] bool is_open() const { return !choices_.empty(); }
  /// Whether the person has moved in the list, so that Enter means that choice.
  [[nodiscard]] bool is_chosen() const { return is_open() && has_moved_; }
  [[nodiscard]] Frame view(const Terminal& terminal) const;

 private:
  void search();

  Completer completer_;
  std::function<void(const std::string&, std::size_t)> replace_;
  std::string word_;
  std::vector<Choice> choices_;
  std::size_t selected_ = 0;
  bool has_moved_ = false;
  bool is_searching_ = false;
  bool accepts_when_found_ = false;
};

}  // namespace raider
