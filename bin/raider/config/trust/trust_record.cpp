#include "config/trust/trust_record.h"

#include <unistd.h>

#include "common/digest/digest.h"
#include "common/json/json.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

std::string TrustRecord::path() const {
  if (home_.empty()) throw Error("trust is kept under ~/.raider/, but HOME is not set");
  return join_path(home_, ".raider/trust/" + sha256_hex(root_) + ".json");
}

std::set<std::string> TrustRecord::read() const {
  try {
    const auto text = home_.empty() ? std::nullopt : read_file_if_exists(path());
    if (!text) return {};
    const std::vector<std::string> digests = Json::parse(*text)["digests"].strings();
    return {digests.begin(), digests.end()};
  } catch (const Error&) {
    return {};
  }
}

void TrustRecord::write(const std::set<std::string>& digests) const {
  const Json record = Json::object(
      {{"version", 1}, {"root", root_}, {"digests", std::vector(digests.begin(), digests.end())}});
  make_directories(parent_of(path()), 0700);
  write_atomically(path(), record.pretty() + "\n", 0600);
}

void TrustRecord::add(std::set<std::string> digests) const {
  digests.merge(read());
  write(digests);
}

bool TrustRecord::remove() const {
  const std::string file = path();
  if (::unlink(file.c_str()) == 0) return true;
  if (errno != ENOENT) throw SysError("cannot remove '{}'", file);
  return false;
}

}  // namespace raider
