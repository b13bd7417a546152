#include "change.h"

#include <unistd.h>

#include <csignal>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/encoding.h"
#include "common/tool/exclusions.h"
#include "common/tool/missing_path.h"
#include "hunks.h"
#include "notebook_edit.h"
#include "overwrite.h"
#include "regular_file.h"
#include "write_lock.h"

namespace raider {
namespace {

/// An error shows a file up to this size, so that an edit can follow at once.
constexpr std::size_t max_shown_size = 6000;

}  // namespace

Change::Change(const ToolCall& call, const std::string& path)
    : call_(&call),
      path_(call.context.resolve_in_roots(path)),
      lock_(lock_for_writing(path_)),
      status_(regular_file_status(path_)) {
  if (path.ends_with('/')) throw Error("'{}' names a directory", path);
  if (!status_) return;
  // By its mode too, since access(2) lets root write anything.
  if ((status_->st_mode & 0222) == 0 || ::access(path_.c_str(), W_OK) != 0)
    throw Error("'{}' is read-only", path_);
  if (static_cast<std::size_t>(status_->st_size) > max_changed_size)
    throw Error("cannot change '{}': it is larger than {}", path_, size_text(max_changed_size));
  old_bytes_ = read_file(path_, max_changed_size);
  if (is_utf16(encoding_of(old_bytes_))) old_utf16_text_ = decode(old_bytes_);
  text_.reserve(old_text().size() + (64 * KiB));  // so that an edit need not move it
  text_ = old_text();
  if (!trim(text_).empty()) seen_ = what_was_seen(call.context, path_, *status_, old_bytes_);
  // Whether an edit matches tells of the content, and our errors quote it.
  if (seen_ >= Seen::part) return;
  if (const Exclusions hidden(call.context); hidden.covers(path_) || hidden.is_secret(path_))
    throw Error("'{}' has not been read as it is now\nhint: read it with read_file first", path_);
}

std::string_view Change::old_text() const {
  return is_utf16(encoding_of(old_bytes_)) ? old_utf16_text_ : without_bom(old_bytes_);
}

std::string Change::new_bytes() const { return encode(text_, encoding_of(old_bytes_)); }

void Change::require_text() const {
  if (is_binary(old_text())) throw Error("cannot edit '{}': it is a binary file", path_);
}

void Change::require_encodable(std::string_view added) const {
  if (count_characters(added) != added.size() && !is_utf8(old_text()))
    throw Error("'{}' is not UTF-8, so new text must be ASCII", path_);
}

/// Empty if the model knows the file, or if it is too large. It does not count as a read:
/// a model that merely repeats its call would then replace the file.
std::string Change::content_for_error() const {
  const std::string_view text = old_text();
  if (seen_ == Seen::all || text.size() > call_->context.result_size(max_shown_size) ||
      is_binary(text))
    return "";
  return fmt::format("\nThe file now holds:\n{}", to_utf8(std::string(text)));
}

void Change::require_seen() const {
  if (seen_ == Seen::all) return;
  require_room_for_notes();
  const std::string_view problem = seen_ == Seen::part      ? "has been read only in part"
                                   : seen_ == Seen::nothing ? "has not been read yet"
                                                            : "has changed since it was read";
  throw Error(
      "nothing was written: '{}' {}\n"
      "hint: change a part with edit_file, or read all of it with read_file before you replace "
      "it{}",
      path_, problem, content_for_error());
}

void Change::replace_text(std::string_view content) {
  if (!is_utf8(old_text()))
    throw Error("'{}' is not UTF-8, and a rewrite would lose its encoding\nhint: use edit_file",
                path_);
  require_seen();
  if (encoding_of(old_bytes_) != Encoding::unmarked) content = without_bom(content);
  text_ = with_line_endings_of(old_text(), content);
}

void Change::append(std::string_view content) {
  require_text();
  require_encodable(content);
  if (text_.size() + content.size() > max_changed_size)
    throw Error("that would make the file larger than {}", size_text(max_changed_size));
  text_ += with_line_endings_of(old_text(), content);
}

std::size_t Change::apply(const Edit& edit) {
  if (creates() && text_.empty() && !edit.old_text.empty())
    throw_missing(path_, call_->context.root);
  require_text();
  if (path_.ends_with(".ipynb") && is_notebook(text_)) return apply_edit_to_notebook(text_, edit);
  try {
    return apply_edit(text_, edit);
  } catch (const MissedEdit& miss) {
    throw Error("{}{}", miss.what(), content_for_error());
  }
}

void Change::apply(const std::vector<Hunk>& hunks) {
  if (creates()) throw_missing(path_, call_->context.root);
  if (hunks.empty()) return;
  require_text();
  std::string added;
  for (const Hunk& hunk : hunks)
    for (const Hunk::Line& line : hunk.lines)
      if (line.mark == '+') added += line.text;
  require_encodable(added);
  const bool has_cells = path_.ends_with(".ipynb") && is_notebook(text_);
  text_ = has_cells ? apply_hunks_to_notebook(text_, hunks) : apply_hunks(text_, hunks);
}

std::string Change::unified_diff(const std::string& new_path) const {
  const auto label = [&](std::string_view side, const std::string& path) {
    return path.empty() ? "/dev/null" : join_path(side, relative_to(path, call_->context.root));
  };
  const Fd old_file = Fd::in_memory(old_text());
  const Captured diff =
      capture({.argv = {"diff", "-au", "--label", label("a", creates() ? "" : path_), "--label",
                        label("b", new_path), "/dev/fd/3", "-"},
               .environment = {{"LC_ALL", "C"}},
               .descriptors = {{3, old_file.get()}},
               .group = Group::ours},
              new_path.empty() ? std::string_view() : text_, {.bytes = 2 * max_changed_size});
  if (diff.status.shell_code() > 1) throw Error("diff {}", diff.problem());
  if (diff.out.empty() && new_path != path_)
    return fmt::format("--- {}\n+++ {}\n", label("a", path_), label("b", new_path));
  return diff.out;
}

void Change::check() const {
  if (path_.ends_with(".ipynb") && (creates() || is_notebook(old_text())) && !is_notebook(text_))
    throw Error("'{}' would not be a valid notebook, which is JSON with a list of cells", path_);
}

void Change::write() const {
  const bool is_plain = encoding_of(old_bytes_) == Encoding::unmarked;
  const std::string encoded = is_plain ? "" : new_bytes();
  const std::string& bytes = is_plain ? text_ : encoded;
  if (creates())
    create_file(path_, bytes);
  else if (changes_anything())
    overwrite(path_, *status_, old_bytes_, bytes);
  note_as_read(path_, {}, bytes, seen_ == Seen::all ? SeenLines() : SeenLines::none());
}

void Change::restore() const {
  if (creates())
    ::unlink(path_.c_str());
  else if (exists(path_))
    overwrite(path_, *status_, new_bytes(), old_bytes_);
  else
    write_atomically(path_, old_bytes_, status_->st_mode & 07777);
}

Edit edit_from(const ToolArguments& arguments) {
  return {.old_text = arguments.text("old_string"),
          .new_text = arguments.text("new_string"),
          .replace_all = arguments.flag("replace_all")};
}

void ignore_cancel() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
}

int change_main(int argc, char** argv, std::string_view description,
                const std::function<PlannedChange(const ToolCall&)>& plan) {
  const auto run = [&](const ToolCall& call) {
    const PlannedChange planned = plan(call);
    planned.change.check();
    ignore_cancel();
    planned.change.write();
    return ToolResult{.content = planned.report};
  };
  const auto preview = [&](const ToolCall& call) {
    const PlannedChange planned = plan(call);
    return planned.change.unified_diff(planned.change.path());
  };
  return tool_main(argc, argv, {description, run, preview});
}

}  // namespace raider
