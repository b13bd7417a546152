#include "text_loader.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace raider {
namespace {

constexpr std::size_t sniffed_size = 8000;

}  // namespace

Fd TextLoader::open(const std::string& path) {
  const std::size_t name = path.rfind('/') + 1;
  if (std::string_view(path).substr(0, name) != directory_path_) {
    directory_path_.assign(path, 0, name);
    directory_ = Fd(::open(directory_path_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  }
  // It was a regular file during the walk; a FIFO or a link may have taken its place.
  return Fd(
      ::openat(directory_.get(), &path[name], O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
}

TextLoader::Loaded TextLoader::load(const std::string& path) {
  const Fd file = open(path);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) return {.problem = Problem::unreadable};
  std::size_t size = 0;
  while (true) {
    const ssize_t count = ::read(file.get(), buffer_.data() + size, buffer_.size() - size);
    if (count < 0) return {.problem = Problem::unreadable};
    size += static_cast<std::size_t>(count);
    if (std::string_view(buffer_.data(), std::min(size, sniffed_size)).find('\0') < size)
      return {.problem = Problem::binary};
    if (size > max_size || std::cmp_greater(status.st_size, max_size))
      return {.problem = Problem::too_large};
    if (count == 0 || std::cmp_equal(size, status.st_size)) break;
    if (size == buffer_.size()) buffer_.resize(std::min(2 * size, max_size + KiB));
  }
  const std::string_view text = without_bom({buffer_.data(), size});
  if (text.find('\r') == std::string_view::npos) return {.text = text, .changed = status.st_mtim};
  const std::string with_lf = replace_all(text, "\r\n", "\n");
  return {.text = {buffer_.data(), with_lf.copy(buffer_.data(), with_lf.size())},
          .changed = status.st_mtim};
}

}  // namespace raider
