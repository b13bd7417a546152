#include "config/trust/content_digest.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <set>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/random.h"

namespace raider {
namespace {

constexpr std::size_t max_bytes = 64 * MiB;
constexpr std::size_t max_entries = 5000;

/// Empty if the file is larger than what is left of `budget`.
std::optional<std::string> digest_within(const std::string& path, std::size_t& budget) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > budget) return std::nullopt;
  budget -= size;
  try {
    // Files of /proc claim to be empty, and some never end.
    return size == 0 ? sha256_hex("")
                     : sha256_hex_of_file(Fd::open(path, O_RDONLY | O_NONBLOCK).get());
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

std::string content_digest(const std::string& path) {
  std::size_t budget = MiB;
  return digest_within(path, budget).value_or("");
}

Json tree_digests(const std::string& folder) {
  Json files = Json::object();
  std::size_t budget = max_bytes;
  std::set<std::string> entered;
  std::vector<std::string> names{""};
  try {
    for (std::size_t next = 0; next < names.size(); ++next) {
      const std::string name = names[next];
      const std::string path = join_path(folder, name);
      if (!is_directory(path))
        files.set(name, Json::array({digest_within(path, budget).value_or(random_hex(64)),
                                     is_executable(path)}));
      else if (const std::string real = real_path(path); !entered.insert(real).second)
        files.set(name, real);
      else
        for (const std::string& child : list_directory(path))
          names.push_back(join_path(name, child));
      if (names.size() > max_entries) throw Error("too many files");
    }
  } catch (const Error&) {
    files.set("", random_hex(64));
  }
  return files;
}

}  // namespace raider
