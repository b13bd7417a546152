#include "project/context/imports.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr std::size_t max_depth = 5;
constexpr auto npos = std::string_view::npos;

std::size_t run_length(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(text[at], at), text.size()) - at;
}

/// Follows the fenced code blocks of a text, a line at a time.
class CodeBlocks {
 public:
  bool holds(std::string_view line) {
    line = trim(line);
    if (!open_.empty()) {
      if (line.starts_with(open_) && run_length(line, 0) == line.size()) open_ = {};
      return true;
    }
    if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
    const std::size_t length = run_length(line, 0);
    if (line[0] == '`' && line.find('`', length) != npos) return false;  // a code span
    open_ = line.substr(0, length);
    return true;
  }

 private:
  std::string_view open_;
};

/// Where the code span that starts at `at` ends; just past its backticks if nothing closes it.
std::size_t end_of_span(std::string_view line, std::size_t at) {
  const std::size_t length = run_length(line, at);
  for (std::size_t next = line.find('`', at + length); next != npos;) {
    const std::size_t found = run_length(line, next);
    if (found == length) return next + found;
    next = line.find('`', next + found);
  }
  return at + length;
}

class Importer {
 public:
  Importer(MemoryFile& top, const AllowedDirectory& allowed_directory, const std::string& home,
           Reader& reader)
      : top_(top), allowed_directory_(allowed_directory), home_(home), reader_(reader) {}

  void expand(const TextFile& file) {
    chain_.push_back(file.real_path);
    CodeBlocks blocks;
    for (std::string_view rest = file.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest.remove_prefix(line.size());
      if (blocks.holds(line) || !contains(line, "@"))
        top_.text += line;
      else
        expand_line(line);
    }
    chain_.pop_back();
  }

 private:
  void expand_line(std::string_view line) {
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
      const bool starts_word = at == 0 || std::isspace(static_cast<unsigned char>(line[at - 1]));
      if (line[at] == '@' && starts_word) {
        end = std::min(line.find_first_of(" \t\n", at), line.size());
        if (insert(line.substr(at + 1, end - at - 1))) continue;
      } else {
        end = line[at] == '`' ? end_of_span(line, at) : at + 1;
      }
      top_.text += line.substr(at, end - at);
    }
  }

  bool insert(std::string_view name) {
    const std::string path = name.starts_with("~/") ? join_path(home_, name.substr(2))
                                                    : join_path(parent_of(chain_.back()), name);
    if (!is_regular_file(path)) return false;
    const std::string real = real_path(path);
    if (is_among(real, chain_)) return refuse(name, "the imports form a cycle");
    if (is_among(real, top_.imports)) return false;
    if (chain_.size() > max_depth) return refuse(name, "imports go at most 5 levels deep");
    if (top_.text.size() > Reader::max_size) return refuse(name, "the text is past 1 MiB already");
    std::optional<TextFile> file = reader_.read(path, allowed_directory_, chain_.back());
    if (!file) return false;
    file->text = std::string(trim(file->text));
    top_.imports.push_back(real);
    expand(*file);
    return true;
  }

  bool refuse(std::string_view name, std::string_view why) {
    reader_.warn(fmt::format("ignored '@{}' in '{}': {}", name, reader_.shown(chain_.back()), why));
    return false;
  }

  MemoryFile& top_;
  const AllowedDirectory& allowed_directory_;
  const std::string& home_;
  Reader& reader_;
  /// Real paths, from the top file to the one being expanded.
  std::vector<std::string> chain_;
};

}  // namespace

void expand_imports(MemoryFile& file, const AllowedDirectory& allowed_directory,
                    const std::string& home, Reader& reader) {
  const TextFile top{file.real_path, std::exchange(file.text, {})};
  Importer(file, allowed_directory, home, reader).expand(top);
}

}  // namespace raider
