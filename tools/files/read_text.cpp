#include "read_text.h"

#include <fcntl.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/text/text.h"
#include "encoding.h"
#include "numbered_lines.h"
#include "read_records.h"

namespace raider {
namespace {

constexpr std::size_t default_limit = 2000;
constexpr std::size_t max_unranged_size = 256 * KiB;
/// A larger file is read only as far as the range reaches.
constexpr std::size_t max_loaded_size = 8 * MiB;
constexpr std::size_t piece_size = 256 * KiB;
constexpr std::size_t sniffed_size = 8192;

std::string next_piece(const Fd& file) {
  std::string piece(piece_size, '\0');
  piece.resize(read_some(file.get(), piece));
  return piece;
}

std::string reminder(std::string_view text) {
  return fmt::format("<system-reminder>{}</system-reminder>", text);
}

}  // namespace

std::string read_text(const std::string& path, const struct stat& status, const LineRange& range) {
  const auto size = static_cast<std::size_t>(status.st_size);
  const bool is_loaded = size <= max_loaded_size;
  const Fd file = Fd::open(path, O_RDONLY | O_NONBLOCK);
  const std::string bytes =
      is_loaded ? read_all(file.get(), 2 * max_loaded_size, "the file") : next_piece(file);
  const std::string text = is_loaded ? decode(bytes) : std::string(without_bom(bytes));
  if (text.find('\0') < sniffed_size)
    throw Error("cannot show '{}': it is a binary file of {}", path, size_text(size));
  if (size > max_unranged_size && !range.offset && !range.limit)
    throw Error("'{}' has {}, more than {}\nhint: read a part with offset and limit, or use grep",
                path, size_text(size), size_text(max_unranged_size));

  const std::size_t first = range.offset.value_or(1);
  NumberedLines lines(first, range.limit.value_or(default_limit));
  bool wants_more = lines.feed(text);
  for (std::string piece; wants_more && !is_loaded && !(piece = next_piece(file)).empty();)
    wants_more = lines.feed(piece);
  if (wants_more) lines.finish();
  note_as_read(path, status, is_loaded ? std::optional<std::string_view>(bytes) : std::nullopt);

  if (text.empty()) return reminder("The file is empty.");
  if (lines.last() < first)
    return reminder(
        fmt::format("Line {} is past the end: the file has {} lines.", first, lines.last()));
  if (wants_more || range.limit) return lines.text();
  const std::string total =
      is_loaded ? fmt::format(" of {}", std::ranges::count(text, '\n') + 1) : "";
  return fmt::format("{}\n\n[Lines {}-{}{}. Continue with offset={}.]", lines.text(), first,
                     lines.last(), total, lines.last() + 1);
}

}  // namespace raider
