#include "objects.h"

#include <fcntl.h>

#include <cstdio>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/random.h"

namespace raider {
namespace {

/// Stored too: its NUL keeps the file tools from showing a copy of what a rule forbids to read.
std::string header_of(std::string_view content) {
  return fmt::format("blob {}", content.size()) + '\0';
}

}  // namespace

std::string id_of(std::string_view content) { return sha1_hex({header_of(content), content}); }

Objects::Objects(ProjectDirectory folder) : folder_(std::move(folder)) {
  for (std::string& name : list_directory(folder_.path())) ids_.insert(std::move(name));
}

std::size_t Objects::size_on_disk(const std::string& id) const {
  return has(id) ? size_of_file(folder_, id) : 0;
}

void Objects::put(const std::string& id, std::string_view content) {
  if (has(id)) return;
  put_file(folder_, id, {header_of(content), content});
  ids_.insert(id);
  added_ += std::max(content.size(), 4 * KiB);
}

std::string Objects::get(const std::string& id) const {
  if (!has(id)) throw Error("the stored content is gone");
  std::string content = get_file(folder_, id);
  content.erase(0, content.find('\0') + 1);
  if (id_of(content) != id) throw Error("'{}' is damaged", folder_.path_of(id));
  return content;
}

void Objects::borrow(const Repository& lender, const Tree& tree, std::size_t limit) {
  std::vector<Entry> lacking;
  for (const auto& [path, entry] : tree) {
    if (entry.id.empty() || has(entry.id) || entry.size > limit) continue;
    limit -= entry.size;
    lacking.push_back(entry);
  }
  if (lender.may_exist())
    lender.read(lacking, [this](std::string_view content) { put(id_of(content), content); });
}

void Objects::keep_only(const Names& wanted) {
  std::erase_if(ids_,
                [&](const std::string& id) { return !wanted.contains(id) && folder_.remove(id); });
}

void put_file(const ProjectDirectory& folder, const std::string& name,
              std::initializer_list<std::string_view> pieces) {
  const std::string temporary = "new-" + random_hex(12);
  try {
    const Fd fd = folder.open_file(temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);
    for (const std::string_view piece : pieces) write_all(fd.get(), piece);
    if (std::rename(folder.path_of(temporary).c_str(), folder.path_of(name).c_str()) != 0)
      throw SysError("cannot rename");
  } catch (const SysError& error) {
    folder.remove(temporary);
    throw SysError(error.code(), "cannot write in '{}'", folder.path());
  }
}

std::string get_file(const ProjectDirectory& folder, const std::string& name) {
  return read_all(folder.open_file(name, O_RDONLY).get(), 256 * MiB, folder.path_of(name));
}

std::size_t size_of_file(const ProjectDirectory& folder, const std::string& name) {
  struct stat status{};
  if (::lstat(folder.path_of(name).c_str(), &status) != 0) return 0;
  return static_cast<std::size_t>(std::max(status.st_size, status.st_blocks * 512));
}

}  // namespace raider
