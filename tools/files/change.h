#pragma once

#include <sys/stat.h>

#include <functional>
#include <optional>
#include <string>

#include "common/os/fd.h"
#include "common/text/patch.h"
#include "common/tool/read_records.h"
#include "common/tool/tool.h"
#include "edit.h"

namespace raider {

/// A file, and the text that it is going to have. Other writers wait for as long as this lives.
class Change {
 public:
  /// Loads the file at `path` if there is one. Throws unless it may be written.
  Change(const ToolCall& call, const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool creates() const { return !status_; }
  [[nodiscard]] bool changes_anything() const { return creates() || text_ != old_text(); }

  /// Throws unless the model has seen all that this replaces.
  void replace_text(std::string_view content);
  void append(std::string_view content);
  /// Returns the number of replacements.
  std::size_t apply(const Edit& edit);
  void apply(const std::vector<Hunk>& hunks);

  /// `new_path` is where the file will be: "" for nowhere.
  [[nodiscard]] std::string unified_diff(const std::string& new_path) const;
  /// Throws if the new text would break a notebook.
  void check() const;
  void write() const;
  /// Puts the old content back after a `write`, or after the file was removed.
  void restore() const;

 private:
  [[nodiscard]] std::string_view old_text() const;
  [[nodiscard]] std::string new_bytes() const;
  void require_text() const;
  void require_encodable(std::string_view added) const;
  void require_seen() const;
  [[nodiscard]] std::string content_for_error() const;

  const ToolCall* call_;
  std::string path_;
  Fd lock_;
  std::optional<struct stat> status_;
  std::string old_bytes_;
  /// Only UTF-16 needs a second copy to be read.
  std::string old_utf16_text_;
  std::string text_;
  Seen seen_ = Seen::all;
};

Edit edit_from(const ToolArguments& arguments);

/// From now on the process ends by itself only, so that a cancel leaves no write half done.
void ignore_cancel();

struct PlannedChange {
  Change change;
  /// The result, once it is written.
  std::string report;
};

/// The `main` of a tool that writes one file: --preview shows what `plan` gives, a call writes it.
int change_main(int argc, char** argv, std::string_view description,
                const std::function<PlannedChange(const ToolCall&)>& plan);

}  // namespace raider
