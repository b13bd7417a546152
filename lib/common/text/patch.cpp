#include "common/text/patch.h"

#include <optional>
#include <utility>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Action = FilePatch::Action;

constexpr std::string_view first_line = "*** Begin Patch";
constexpr std::string_view last_line = "*** End Patch";
constexpr std::size_t max_files = 500;

std::optional<std::string> path_after(std::string_view label, std::string_view line) {
  if (!line.starts_with(label)) return std::nullopt;
  const std::string_view path = trim(line.substr(label.size()));
  if (path.empty()) throw Error("the path is missing");
  return std::string(path);
}

std::optional<FilePatch> file_started_by(std::string_view line) {
  for (const auto& [label, action] : {std::pair{"*** Add File:", Action::add},
                                      {"*** Update File:", Action::update},
                                      {"*** Delete File:", Action::remove}})
    if (const auto path = path_after(label, line)) return FilePatch{action, *path};
  return std::nullopt;
}

void add_heading(FilePatch& file, std::string_view heading) {
  if (file.hunks.empty() || !file.hunks.back().lines.empty()) file.hunks.emplace_back();
  // The line numbers of a unified diff are no line of the file.
  const bool has_numbers = heading.starts_with('-') && contains(heading, " @@");
  if (!has_numbers && !heading.empty()) file.hunks.back().headings.emplace_back(heading);
}

void add_line(FilePatch& file, std::string_view line) {
  // Editors and models drop the space or the plus of an empty line.
  const char blank = file.action == Action::add ? '+' : ' ';
  const char mark = line.empty() ? blank : line[0];
  if (file.action == Action::add && mark != '+')
    throw Error("each line of a new file starts with +");
  if (mark != ' ' && mark != '-' && mark != '+')
    throw Error("each line of a change starts with a space, - or +");
  if (file.hunks.empty()) file.hunks.emplace_back();
  file.hunks.back().lines.push_back({mark, std::string(line.substr(line.empty() ? 0 : 1))});
}

void take_line(FilePatch& file, std::string_view line) {
  if (file.action == Action::remove) throw Error("a deleted file takes no lines");
  if (file.action == Action::add) return add_line(file, line);
  if (const auto path = path_after("*** Move to:", line))
    file.move_to = *path;
  else if (line.starts_with("@@"))
    add_heading(file, trim(line.substr(2)));
  else if (trim(line) == "*** End of File" && !file.hunks.empty())
    file.hunks.back().is_at_end = true;
  else
    add_line(file, line);
}

class Parser {
 public:
  void take(std::string_view line) {
    if (line.empty()) {
      ++empty_lines_;
      return;
    }
    std::size_t empty_lines = std::exchange(empty_lines_, 0);
    if (auto file = file_started_by(line)) {
      if (files_.size() == max_files) throw Error("it has more than {} files", max_files);
      return files_.push_back(std::move(*file));
    }
    if (files_.empty()) throw Error("expected '*** Update File: PATH', Add File or Delete File");
    // Empty lines in front of a marker only set it off.
    if (line.starts_with("@@") || line.starts_with("***")) empty_lines = 0;
    for (; empty_lines > 0; --empty_lines) take_line(files_.back(), "");
    take_line(files_.back(), line);
  }

  std::vector<FilePatch> finish() {
    if (files_.empty()) throw Error("the patch names no file");
    return std::move(files_);
  }

 private:
  std::vector<FilePatch> files_;
  std::size_t empty_lines_ = 0;
};

}  // namespace

std::vector<FilePatch> parse_patch(std::string_view text) {
  text = trim(text);
  if (!text.starts_with(first_line)) throw Error("the patch must start with '{}'", first_line);
  if (!text.ends_with(fmt::format("\n{}", last_line)))
    throw Error("the patch must end with the line '{}'", last_line);
  text = text.substr(first_line.size(), text.size() - first_line.size() - last_line.size());
  Parser parser;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    try {
      parser.take(number == 1 ? trim(line) : line);
    } catch (const Error& error) {
      throw Error("line {} of the patch, '{}': {}", number, one_line(line, 80), error.what());
    }
  }
  return parser.finish();
}

}  // namespace raider
