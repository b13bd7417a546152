#include "config/trust/trust_record.h"

#include <unistd.h>

#include <algorithm>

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

Grants TrustRecord::read() const {
  try {
    const auto text = home_.empty() ? std::nullopt : read_file_if_exists(path());
    if (!text) return {};
    const Json record = Json::parse(*text);
    const std::vector<std::string> digests = record["digests"].strings();
    return {{digests.begin(), digests.end()},
            record.has("has_guard") ? std::optional(record["has_guard"].flag()) : std::nullopt};
  } catch (const Error&) {
    return {};
  }
}

void TrustRecord::write(const Grants& grants) const {
  const std::vector digests(grants.digests.begin(), grants.digests.end());
  Json record = Json::object({{"version", 1}, {"root", root_}, {"digests", digests}});
  if (grants.has_guard) record.set("has_guard", *grants.has_guard);
  make_directories(parent_of(path()), 0700);
  write_atomically(path(), record.pretty() + "\n", 0600);
}

void TrustRecord::grant(const std::vector<Claim>& claims, bool keeps_others) const {
  Grants grants = keeps_others ? read() : Grants();
  grants.has_guard =
      grants.has_guard.value_or(false) || std::ranges::any_of(claims, &Claim::is_guard);
  for (const Claim& claim : claims) grants.digests.insert(claim.digest);
  write(grants);
}

void TrustRecord::add(const Claim& claim) const {
  Grants grants = read();
  grants.digests.insert(claim.digest);
  write(grants);
}

bool TrustRecord::remove() const {
  const std::string file = path();
  if (::unlink(file.c_str()) == 0) return true;
  if (errno != ENOENT) throw SysError("cannot remove '{}'", file);
  return false;
}

}  // namespace raider
