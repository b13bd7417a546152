#include "read_media.h"

#include <fcntl.h>

#include <algorithm>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/raider/media.h"
#include "common/tool/read_records.h"

namespace raider {
namespace {

constexpr std::int64_t max_attached_pages = 10;
constexpr std::int64_t max_text_pages = 20;
constexpr std::size_t max_text_size = 100'000;

Captured poppler(std::vector<std::string> argv) {
  return capture({.argv = std::move(argv), .group = Group::ours});
}

/// 0 if pdfinfo is missing or cannot tell.
std::int64_t count_pages(const std::string& path) {
  std::int64_t pages = 0;
  try {
    for (const std::string& line : split(poppler({"pdfinfo", path}).out, '\n'))
      if (line.starts_with("Pages:")) pages = parse_integer(trim(line.substr(6))).value_or(0);
  } catch (const SysError&) {
    return 0;
  }
  return pages;
}

std::string extract_text(const std::string& path, std::int64_t first, std::int64_t last) {
  try {
    Captured done = poppler({"pdftotext", "-layout", "-enc", "UTF-8", "-f", std::to_string(first),
                             "-l", std::to_string(last), path, "-"});
    if (!done.ok()) throw Error("cannot read '{}': pdftotext {}", path, done.problem());
    return std::move(done.out);
  } catch (const SysError& error) {
    throw Error("{}\nhint: 'pages' needs the package poppler-utils", error.what());
  }
}

std::string pages_as_text(const std::string& path, std::string_view range) {
  const std::size_t dash = range.find('-');
  const std::int64_t first = parse_integer(trim(range.substr(0, dash))).value_or(0);
  const std::int64_t last =
      range.ends_with('-') ? INT32_MAX : parse_integer(trim(range.substr(dash + 1))).value_or(0);
  if (first < 1 || last < first || last > INT32_MAX)
    throw Error("'{}' is no range of pages\nhint: give 3, 1-5 or 4-", range);

  const std::string all = extract_text(path, first, std::min(last, first + max_text_pages));
  if (std::ranges::count(all, '\f') > max_text_pages || all.size() > max_text_size)
    throw Error("the pages '{}' are too much at once\nhint: read fewer; the most is {} pages or {}",
                range, max_text_pages, size_text(max_text_size));
  std::vector<std::string> pages;
  for (std::size_t start = 0, end = 0; (end = all.find('\f', start)) != std::string::npos;
       start = end + 1) {
    const std::string page = plain_text(std::string_view(all).substr(start, end - start));
    pages.push_back(fmt::format("--- Page {} ---\n{}", first + std::ssize(pages),
                                trim(page).empty() ? "(no text)\n" : page));
  }
  return join(pages, "\n");
}

void check_size(const std::string& path, std::size_t size, bool is_pdf) {
  const std::size_t limit = is_pdf ? max_pdf_size : max_image_size;
  const char* hint = is_pdf ? "read a part with pages, such as 1-10" : "read a smaller copy";
  if (size > limit)
    throw Error("'{}' has {}, more than {}\nhint: {}", path, size_text(size), size_text(limit),
                hint);
  if (const std::int64_t pages = is_pdf ? count_pages(path) : 0; pages > max_attached_pages)
    throw Error("'{}' has {} pages, more than {}\nhint: {}", path, pages, max_attached_pages, hint);
}

}  // namespace

std::optional<ToolResult> read_media(const std::string& path, const struct stat& status,
                                     const std::string& pages) {
  std::string start(12, '\0');
  start.resize(read_some(Fd::open(path, O_RDONLY | O_NONBLOCK).get(), start));
  const std::string_view type = media_type_of(start);
  if (type.empty()) return std::nullopt;

  const bool is_pdf = type == pdf_media_type;
  const auto size = static_cast<std::size_t>(status.st_size);
  ToolResult result;
  if (is_pdf && !pages.empty()) {
    result.content = pages_as_text(path, trim(pages));
  } else {
    check_size(path, size, is_pdf);
    result.content = fmt::format("{} ({}, {})", path, type, size_text(size));
    result.images.push(media_item(read_file(path, max_pdf_size)));
  }
  note_as_read(path, status, std::nullopt, pages.empty() ? SeenLines() : SeenLines::none());
  return result;
}

}  // namespace raider
