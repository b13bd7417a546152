#include "objects.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/random.h"
#include "common/raider/program.h"

namespace raider {
namespace {

/// Stored too: its NUL keeps the file tools from showing a copy of what a rule forbids to read.
std::string header_of(std::string_view content) {
  return fmt::format("blob {}", content.size()) + '\0';
}

Entry entry_of_file(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 ? Entry::from(status) : Entry{};
}

/// The copy keeps the time, since a file that is too large to read is known by it.
void copy_large(const Fd& from, int folder, const char* name, const Entry& entry) {
  const Fd to(::openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!to) throw SysError("cannot create '{}'", name);
  copy_bytes(from, to);
  const timespec time{.tv_sec = static_cast<time_t>(entry.modified / 1'000'000'000U),
                      .tv_nsec = static_cast<long>(entry.modified % 1'000'000'000U)};
  ::futimens(to.get(), std::array{time, time}.data());
}

}  // namespace

std::string id_of(std::string_view content) { return sha1_hex({header_of(content), content}); }

Objects::Objects(std::string folder) : folder_(std::move(folder)) {
  make_directories(folder_, 0700);
}

bool Objects::has(const std::string& id) const {
  return !id.empty() && id.find_first_of("./") == std::string::npos && exists(path_of(id));
}

bool Objects::can_restore(const Entry& entry) const {
  if (!has(entry.id)) return false;
  // A large one may be a hard link of a file that has been restored, and changed since.
  const Entry stored = entry.is_hashed() ? entry : entry_of_file(path_of(entry.id));
  return stored.size == entry.size && stored.modified == entry.modified;
}

std::size_t Objects::size_on_disk(const std::string& id) const {
  return has(id) ? std::max<std::size_t>(entry_of_file(path_of(id)).size, 4 * KiB) : 0;
}

std::string Objects::put(std::string_view content) const {
  std::string id = id_of(content);
  if (!has(id)) put_file(path_of(id), {header_of(content), content});
  return id;
}

std::string Objects::get(const std::string& id) const {
  if (!has(id)) throw Error("the stored content is gone");
  std::string content = get_file(path_of(id));
  content.erase(0, content.find('\0') + 1);
  if (id_of(content) != id) throw Error("'{}' is damaged", path_of(id));
  return content;
}

std::size_t Objects::borrow(const Repository& lender, const Tree& tree, std::size_t limit) const {
  std::vector<Entry> lacking;
  std::size_t size = 0;
  for (const auto& [path, entry] : tree) {
    if (!entry.is_hashed() || has(entry.id) || entry.size > limit - size) continue;
    size += entry.size;
    lacking.push_back(entry);
  }
  if (lender.may_exist()) lender.read(lacking, [this](std::string_view content) { put(content); });
  return size;
}

void Objects::keep_only(const Names& wanted) const {
  for (const std::string& id : list_directory(folder_))
    if (!wanted.contains(id)) ::unlink(path_of(id).c_str());
}

void Objects::take_over(Folder& root, const std::string& path, Entry& entry) const {
  if (entry.size <= max_file_size) {
    entry.id = put(root.read(path, entry));
    (void)get(entry.id);  // nothing goes without a good copy
    return;
  }
  entry.id = "large-" + random_hex(16);
  const std::string copy = path_of(entry.id);
  try {
    if (!root.link_to(path, copy)) copy_large(root.open(path), AT_FDCWD, copy.c_str(), entry);
  } catch (const SysError& error) {
    ::unlink(copy.c_str());
    throw SysError(error.code(), "cannot keep a copy of '{}' in '{}'", path, folder_);
  }
}

void Objects::restore(Folder& root, const std::string& path, const Entry& entry) const {
  if (entry.is_hashed()) return root.write(path, entry, get(entry.id));
  const std::string copy = path_of(entry.id);
  root.replace(path, [&](int folder, const char* name) {
    if (::linkat(AT_FDCWD, copy.c_str(), folder, name, 0) != 0)
      copy_large(Fd::open(copy, O_RDONLY), folder, name, entry);
  });
  root.set_file_mode(path, entry.mode, false);
}

void Objects::print(const Entry& entry) const {
  if (entry.is_hashed()) return raider::print(get(entry.id));
  const Fd file = Fd::open(path_of(entry.id), O_RDONLY);
  std::array<char, 64 * KiB> buffer;
  while (const std::size_t count = read_some(file.get(), buffer))
    raider::print({buffer.data(), count});
}

void put_file(const std::string& path, std::initializer_list<std::string_view> pieces) {
  const std::string temporary = join_path(parent_of(path), "new-" + random_hex(12));
  try {
    const Fd fd = Fd::open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);
    for (const std::string_view piece : pieces) write_all(fd.get(), piece);
    if (std::rename(temporary.c_str(), path.c_str()) != 0) throw SysError("cannot rename");
  } catch (const SysError& error) {
    ::unlink(temporary.c_str());
    throw SysError(error.code(), "cannot write in '{}'", parent_of(path));
  }
}

std::string get_file(const std::string& path) { return read_file(path, 512 * MiB); }

}  // namespace raider
