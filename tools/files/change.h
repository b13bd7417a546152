#pragma once

#include <sys/stat.h>

#include <functional>
#include <optional>
#include <string>

#include "common/tool/tool.h"
#include "edit.h"

namespace raider {

/// The file that a call's `path` names, and the text that it is going to have.
class Change {
 public:
  /// Loads the file if there is one. Throws unless it may be written.
  explicit Change(const ToolCall& call);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool creates() const { return !status_; }
  [[nodiscard]] bool changes_anything() const { return creates() || text_ != old_text(); }

  void replace_text(std::string_view content);
  /// Returns the number of replacements.
  std::size_t apply(const Edit& edit);

  [[nodiscard]] std::string unified_diff() const;
  void write() const;

 private:
  [[nodiscard]] std::string_view old_text() const;
  void require_known() const;

  std::string root_;
  std::string path_;
  std::optional<struct stat> status_;
  std::string old_bytes_;
  /// Only UTF-16 needs a second copy to be read.
  std::string old_utf16_text_;
  std::string text_;
  /// The model has seen, or has itself written, what `text_` holds.
  bool is_known_ = false;
};

Edit edit_from(const ToolArguments& arguments);

struct PlannedChange {
  Change change;
  /// The result, once it is written.
  std::string report;
};

/// The `main` of a tool that writes one file: --preview shows what `plan` gives, a call writes it.
int change_main(int argc, char** argv, std::string_view description,
                const std::function<PlannedChange(const ToolCall&)>& plan);

}  // namespace raider
