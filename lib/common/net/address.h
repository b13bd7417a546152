#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// The values are ordered from the most to the least allowed.
enum class Reach {
  open,
  internal,  ///< only where the user has released the host
  never,
};

struct AddressClass {
  /// "public", "loopback", "private", "link-local", "reserved", "metadata", "unspecified",
  /// "multicast" or "invalid".
  std::string_view name;
  Reach reach;
};

/// Of an IPv4 or IPv6 address in text. One that carries an IPv4 address has that one's class.
AddressClass classify_address(std::string_view address);

bool is_address(std::string_view text);

/// Why a host with these addresses must not be contacted: one bad address is enough. `way_out`
/// becomes a hint where a release would help.
std::optional<std::string> address_refusal(std::string_view host,
                                           const std::vector<std::string>& addresses,
                                           bool is_released, std::string_view way_out);

}  // namespace raider
