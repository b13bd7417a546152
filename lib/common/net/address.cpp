#include "common/net/address.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/text/text.h"

namespace raider {
namespace {

/// 4 or 16 of them.
using Bytes = std::vector<unsigned char>;

constexpr AddressClass open_class{"public", Reach::open};
constexpr AddressClass invalid{"invalid", Reach::never};
constexpr AddressClass metadata{"metadata", Reach::never};
constexpr AddressClass unspecified{"unspecified", Reach::never};
constexpr AddressClass multicast{"multicast", Reach::never};
constexpr AddressClass unusable{"reserved", Reach::never};
constexpr AddressClass loopback{"loopback", Reach::internal};
constexpr AddressClass private_use{"private", Reach::internal};
constexpr AddressClass link_local{"link-local", Reach::internal};
constexpr AddressClass reserved{"reserved", Reach::internal};

struct Range {
  std::string_view prefix;
  std::size_t bits;
  AddressClass kind;
};

/// The first that fits decides.
constexpr auto ranges = std::to_array<Range>({
    {"169.254.169.254", 32, metadata}, {"169.254.170.2", 32, metadata},
    {"169.254.170.23", 32, metadata},  {"100.100.100.200", 32, metadata},
    {"168.63.129.16", 32, metadata},   {"fd00:ec2::254", 128, metadata},
    {"fd00:ec2::23", 128, metadata},   {"0.0.0.0", 8, unspecified},
    {"::", 128, unspecified},          {"224.0.0.0", 4, multicast},
    {"ff00::", 8, multicast},          {"240.0.0.0", 4, unusable},
    {"127.0.0.0", 8, loopback},        {"::1", 128, loopback},
    {"10.0.0.0", 8, private_use},      {"100.64.0.0", 10, private_use},
    {"172.16.0.0", 12, private_use},   {"192.168.0.0", 16, private_use},
    {"fc00::", 7, private_use},        {"fec0::", 10, private_use},
    {"169.254.0.0", 16, link_local},   {"fe80::", 10, link_local},
    {"192.0.0.0", 24, reserved},       {"192.0.2.0", 24, reserved},
    {"198.18.0.0", 15, reserved},      {"198.51.100.0", 24, reserved},
    {"203.0.113.0", 24, reserved},     {"100::", 64, reserved},
    {"2001:db8::", 32, reserved},
});

/// Empty if it is no address.
Bytes parse(std::string_view text) {
  const std::string address(text.substr(0, text.find('%')));
  const bool is_v6 = contains(address, ":");
  Bytes bytes(is_v6 ? 16 : 4);
  return ::inet_pton(is_v6 ? AF_INET6 : AF_INET, address.c_str(), bytes.data()) == 1 ? bytes
                                                                                     : Bytes{};
}

bool is_in(const Bytes& address, std::string_view prefix, std::size_t bits) {
  const Bytes start = parse(prefix);
  if (start.size() != address.size()) return false;
  for (std::size_t bit = 0; bit < bits; ++bit)
    if (((address[bit / 8] ^ start[bit / 8]) & (0x80 >> (bit % 8))) != 0) return false;
  return true;
}

/// The IPv4 addresses at which a packet to this one may end up.
std::vector<Bytes> carried_by(const Bytes& a) {
  const auto from = [&](std::size_t at) { return Bytes{a[at], a[at + 1], a[at + 2], a[at + 3]}; };
  for (const char* prefix : {"::", "::ffff:0:0", "::ffff:0:0:0", "64:ff9b::"})
    if (is_in(a, prefix, 96)) return {from(12)};
  if (is_in(a, "2002::", 16)) return {from(2)};
  if (is_in(a, "2001::", 32)) {  // Teredo: the client, inverted, and its server
    Bytes client = from(12);
    for (unsigned char& byte : client) byte = ~byte;
    return {client, from(4)};
  }
  if (!is_in(a, "64:ff9b:1::", 48)) return {};
  // The site chooses one of four places (RFC 6052), so each counts that is not just padding.
  std::vector<Bytes> places{
      {a[6], a[7], a[9], a[10]}, {a[7], a[9], a[10], a[11]}, from(9), from(12)};
  std::erase_if(places, [](const Bytes& place) { return place[0] == 0; });
  if (places.empty()) places.push_back(from(12));
  return places;
}

AddressClass classify(const Bytes& address) {
  for (const Range& range : ranges)
    if (is_in(address, range.prefix, range.bits)) return range.kind;
  AddressClass worst = open_class;
  for (const Bytes& inner : carried_by(address))
    if (const AddressClass kind = classify(inner); kind.reach > worst.reach) worst = kind;
  return worst;
}

}  // namespace

AddressClass classify_address(std::string_view address) {
  const Bytes bytes = parse(address);
  return bytes.empty() ? invalid : classify(bytes);
}

bool is_address(std::string_view text) { return !parse(text).empty(); }

std::optional<std::string> address_refusal(std::string_view host,
                                           const std::vector<std::string>& addresses,
                                           bool is_released, std::string_view way_out) {
  const auto worst = std::ranges::max_element(
      addresses, {}, [](const std::string& address) { return classify_address(address).reach; });
  if (worst == addresses.end()) return std::nullopt;
  const auto [name, reach] = classify_address(*worst);
  if (reach == Reach::open || (reach == Reach::internal && is_released)) return std::nullopt;
  return fmt::format(
      "refused the {} address {}{}{}", name, *worst,
      host == *worst ? "" : fmt::format(" of '{}'", host),
      reach == Reach::never ? ", which nothing releases" : fmt::format("\nhint: {}", way_out));
}

}  // namespace raider
