#include "read_text.h"

#include <fcntl.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/text/text.h"
#include "common/tool/encoding.h"
#include "common/tool/read_records.h"
#include "numbered_lines.h"

namespace raider {
namespace {

constexpr std::size_t default_limit = 2000;
/// A larger file is read only as far as the range reaches.
constexpr std::size_t max_loaded_size = 8 * MiB;
constexpr std::size_t piece_size = 256 * KiB;

std::string next_piece(const Fd& file) {
  std::string piece(piece_size, '\0');
  piece.resize(read_some(file.get(), piece));
  return piece;
}

std::string reminder(std::string_view text) {
  return fmt::format("<system-reminder>{}</system-reminder>", text);
}

}  // namespace

std::string read_text(const std::string& path, const struct stat& status, const LineRange& range,
                      std::size_t max_size) {
  const auto size = static_cast<std::size_t>(status.st_size);
  const bool is_loaded = size <= max_loaded_size;
  const Fd file = Fd::open(path, O_RDONLY | O_NONBLOCK);
  const std::string bytes =
      is_loaded ? read_all(file.get(), 2 * max_loaded_size, "the file") : next_piece(file);
  const std::string text = is_loaded ? decode(bytes) : std::string(without_bom(bytes));
  if (is_binary(text))
    throw Error("cannot show '{}': it is a binary file of {}", path, size_text(size));

  const std::size_t first = range.offset.value_or(1);
  NumberedLines lines(first, range.limit.value_or(default_limit), max_size);
  bool wants_more = lines.feed(text);
  for (std::string piece; wants_more && !is_loaded && !(piece = next_piece(file)).empty();)
    wants_more = lines.feed(piece);
  if (wants_more) lines.finish();
  const std::size_t total = is_loaded ? std::ranges::count(text, '\n') + 1 : 0;
  // What follows the last newline of a file is nothing to go on with.
  const bool is_at_end = is_loaded ? lines.last() + (text.ends_with('\n') ? 1 : 0) >= total
                                   : wants_more && !lines.is_full();
  const std::size_t end = is_at_end ? SeenLines::to_the_end : lines.last() + 1;
  note_as_read(path, status, is_loaded ? std::optional<std::string_view>(bytes) : std::nullopt,
               {first, lines.first_cut().value_or(end)});

  if (text.empty()) return reminder("The file is empty.");
  if (lines.last() < first)
    return reminder(
        fmt::format("Line {} is past the end: the file has {} lines.", first, lines.last()));
  if (is_at_end || (range.limit && !lines.is_full())) return lines.text();
  return fmt::format("{}\n\n[Lines {}-{} of {}. Continue with offset={}.]", lines.text(), first,
                     lines.last(), is_loaded ? std::to_string(total) : size_text(size),
                     lines.last() + 1);
}

}  // namespace raider
