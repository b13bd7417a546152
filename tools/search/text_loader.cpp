#include "text_loader.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/fd.h"

namespace raider {
namespace {

constexpr std::size_t sniffed_size = 8000;

}  // namespace

TextLoader::Loaded TextLoader::load(const std::string& path) {
  // It was a regular file during the walk; a FIFO or a link may have taken its place.
  const Fd file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
  std::size_t size = 0;
  while (true) {
    const ssize_t count = ::read(file.get(), buffer_.data() + size, buffer_.size() - size);
    if (count < 0) return {.problem = Problem::unreadable};
    size += static_cast<std::size_t>(count);
    if (std::string_view(buffer_.data(), std::min(size, sniffed_size)).find('\0') < size)
      return {.problem = Problem::binary};
    if (size > max_size) return {.problem = Problem::too_large};
    if (count == 0) break;
    if (size == buffer_.size()) buffer_.resize(std::min(2 * size, max_size + KiB));
  }
  const std::string_view text = without_bom({buffer_.data(), size});
  if (text.find('\r') == std::string_view::npos) return {text};
  const std::string with_lf = replace_all(text, "\r\n", "\n");
  return {{buffer_.data(), with_lf.copy(buffer_.data(), with_lf.size())}};
}

}  // namespace raider
