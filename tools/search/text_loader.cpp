#include "text_loader.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "common/os/error.h"
#include "common/tool/encoding.h"

namespace raider {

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
  const std::size_t limit = is_named_ ? max_named_size : max_size;
  std::size_t size = 0;
  while (true) {
    const ssize_t count = ::read(file.get(), buffer_.data() + size, buffer_.size() - size);
    if (count < 0) return {.problem = Problem::unreadable};
    size += static_cast<std::size_t>(count);
    const std::string_view bytes(buffer_.data(), size);
    if (!is_named_ && !is_utf16(encoding_of(bytes)) && is_binary(bytes))
      return {.problem = Problem::binary};
    if (size > limit || std::cmp_greater(status.st_size, limit))
      return {.problem = Problem::too_large};
    if (count == 0 || std::cmp_equal(size, status.st_size)) break;
    if (size == buffer_.size()) buffer_.resize(std::min(2 * size, limit + KiB));
  }
  Loaded loaded = as_text({buffer_.data(), size});
  loaded.changed = status.st_mtim;
  return loaded;
}

TextLoader::Loaded TextLoader::as_text(std::string_view bytes) {
  Loaded loaded{.text = without_bom(bytes)};
  if (is_utf16(encoding_of(bytes))) {
    try {
      loaded.text = converted_ = decode(bytes);
    } catch (const Error&) {
      return {.problem = Problem::binary};
    }
  } else if (!is_utf8(loaded.text)) {
    loaded = {converted_ = to_utf8(std::string(loaded.text)), Problem::not_utf8};
  }
  if (loaded.text.find('\r') != std::string_view::npos)
    loaded.text = converted_ = replace_all(loaded.text, "\r\n", "\n");
  return loaded;
}

}  // namespace raider
