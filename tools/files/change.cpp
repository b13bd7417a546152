#include "change.h"

#include <unistd.h>

#include <csignal>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "encoding.h"
#include "overwrite.h"
#include "read_records.h"
#include "regular_file.h"

namespace raider {

Change::Change(const ToolCall& call)
    : root_(call.context.root),
      path_(call.context.resolve_in_roots(call.arguments.text("path"))),
      status_(regular_file_status(path_)) {
  if (call.arguments.text("path").ends_with('/'))
    throw Error("'{}' names a directory", call.arguments.text("path"));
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
  is_known_ = is_in_prompt(call.context, path_, *status_);
}

std::string_view Change::old_text() const {
  return is_utf16(encoding_of(old_bytes_)) ? old_utf16_text_ : without_bom(old_bytes_);
}

void Change::require_known() const {
  if (status_ && !is_known_) require_read(path_, *status_, old_bytes_);
}

void Change::replace_text(std::string_view content) {
  require_known();
  if (contains(content, "\uFFFD") && !is_utf8(old_text()))
    throw Error("'{}' is not UTF-8, and U+FFFD would replace its bytes\nhint: use edit_file",
                path_);
  if (encoding_of(old_bytes_) != Encoding::unmarked) content = without_bom(content);
  text_ = with_line_endings_of(old_text(), content);
}

std::size_t Change::apply(const Edit& edit) {
  if (!edit.old_text.empty()) {
    if (creates() && !is_known_) throw_missing(path_, root_);
    require_known();
  }
  const std::size_t count = apply_edit(text_, edit);
  is_known_ = true;
  return count;
}

std::string Change::unified_diff() const {
  const std::string name = relative_to(path_, root_);
  const Fd old_file = Fd::in_memory(old_text());
  const Captured diff =
      capture({.argv = {"diff", "-au", "--label", creates() ? "/dev/null" : join_path("a", name),
                        "--label", join_path("b", name), "/dev/fd/3", "-"},
               .environment = {{"LC_ALL", "C"}},
               .descriptors = {{3, old_file.get()}},
               .group = Group::ours},
              text_, {.bytes = 2 * max_changed_size});
  if (diff.status.shell_code() > 1) throw Error("diff {}", diff.problem());
  return diff.out;
}

void Change::write() const {
  // A cancel must leave neither half a file nor a temporary one. The tool exits right after.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  const Encoding encoding = encoding_of(old_bytes_);
  const std::string encoded = encoding == Encoding::unmarked ? "" : encode(text_, encoding);
  const std::string& bytes = encoding == Encoding::unmarked ? text_ : encoded;
  if (creates()) {
    make_directories(parent_of(path_));
    write_atomically(path_, bytes);
  } else if (changes_anything()) {
    overwrite(path_, *status_, old_bytes_, bytes);
  }
  note_as_read(path_, {}, bytes);
}

Edit edit_from(const ToolArguments& arguments) {
  return {.old_text = arguments.text("old_string"),
          .new_text = arguments.text("new_string"),
          .replace_all = arguments.flag("replace_all")};
}

int change_main(int argc, char** argv, std::string_view description,
                const std::function<PlannedChange(const ToolCall&)>& plan) {
  const auto run = [&](const ToolCall& call) {
    const PlannedChange planned = plan(call);
    planned.change.write();
    return ToolResult{.content = planned.report};
  };
  const auto preview = [&](const ToolCall& call) { return plan(call).change.unified_diff(); };
  return tool_main(argc, argv, {description, run, preview});
}

}  // namespace raider
