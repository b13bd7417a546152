#include "names.h"

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_name_size = 64;
constexpr std::size_t digest_size = 8;
/// So that a shortened name still starts with mcp__SERVER__.
constexpr std::size_t max_server_size = 48;

}  // namespace

std::string name_part(std::string_view name) {
  std::string part;
  while (!name.empty()) {
    const auto first = static_cast<unsigned char>(name.front());
    part += std::isalnum(first) != 0 || first == '-' ? name.front() : '_';
    name.remove_prefix(std::max<std::size_t>(1, first_characters(name, 1).size()));
  }
  return part;
}

std::string server_part(std::string_view name) {
  std::string part = name_part(name);
  if (part.size() > max_server_size)
    throw Error("its name is longer than {} characters", max_server_size);
  if (contains("_" + part + "_", "__"))
    throw Error("its name becomes '{}', which is empty, has '__' or starts or ends in '_'", part);
  return part;
}

std::string qualified_name(std::string_view server, std::string_view name) {
  return fmt::format("mcp__{}__{}", name_part(server), name_part(name));
}

std::string shortened_name(const std::string& name) {
  if (name.size() <= max_name_size) return name;
  return name.substr(0, max_name_size - digest_size - 1) + "_" +
         sha256_hex(name).substr(0, digest_size);
}

}  // namespace raider
