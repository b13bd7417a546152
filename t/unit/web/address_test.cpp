// Pure functions only: nothing here opens a socket or looks up a name.
#include "common/net/address.h"

#include "common/text/text.h"
#include "hosts.h"
#include "unit.h"

using namespace raider;

namespace {

void check_all(std::string_view addresses, std::string_view name, Reach reach) {
  for (const std::string& address : split(addresses, ' ')) {
    INFO(address);
    CHECK(classify_address(address).name == name);
    CHECK(classify_address(address).reach == reach);
  }
}

bool same_site(std::string_view from, std::string_view to) {
  return is_same_site(Url::parse(from), Url::parse(to));
}

}  // namespace

TEST_CASE("each range has its class, up to its edges") {
  check_all("169.254.169.254 100.100.100.200 fd00:ec2::254", "metadata", Reach::never);
  check_all("0.0.0.0 0.255.255.255 ::", "unspecified", Reach::never);
  check_all("224.0.0.0 239.255.255.255 ff02::1", "multicast", Reach::never);
  check_all("240.0.0.0 255.255.255.255", "reserved", Reach::never);
  check_all("1.2.3 256.1.1.1 0x7f.1 host ::g", "invalid", Reach::never);
  check_all("127.0.0.1 127.255.255.255 ::1", "loopback", Reach::internal);
  check_all(
      "10.0.0.0 100.64.0.0 100.127.255.255 172.16.0.0 172.31.255.255 192.168.1.1 fc00:: fdff::1 "
      "fec0::1",
      "private", Reach::internal);
  check_all("169.254.0.1 fe80::1%eth0 febf::1", "link-local", Reach::internal);
  check_all(
      "192.0.0.1 192.0.2.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 100::1 2001:db8::1",
      "reserved", Reach::internal);
  check_all(
      "1.0.0.0 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.20.0.0 "
      "223.255.255.255 2600::1",
      "public", Reach::open);
}

TEST_CASE("an IPv6 address has the class of the IPv4 address that it carries") {
  check_all(
      "::ffff:169.254.169.254 ::a9fe:a9fe 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::1 "
      "64:ff9b:1::a9fe:a9fe 64:ff9b:1:a9fe:a9:fe00:: 2001:0:102:304::5601:5601",
      "metadata", Reach::never);
  check_all(
      "64:ff9b:1::a00:1 64:ff9b:1:0:a:0:100:0 2001:0:102:304::f5ff:fffe 2001:0:a00:1::fefd:fcfb",
      "private", Reach::internal);
  check_all(
      "::ffff:1.2.3.4 64:ff9b::102:304 64:ff9b:1::102:304 2002:102:304:: 2001:0:102:304::fefd:fcfb",
      "public", Reach::open);
}

TEST_CASE("one bad address refuses a host, and a release has its limits") {
  CHECK_FALSE(address_refusal("h", {"1.2.3.4", "2600::1"}, false, ""));
  CHECK(address_refusal("h", {"1.2.3.4", "10.0.0.1"}, false, "ask") ==
        "refused the private address 10.0.0.1 of 'h'\nhint: ask");
  CHECK_FALSE(address_refusal("h", {"1.2.3.4", "10.0.0.1"}, true, ""));
  CHECK(address_refusal("h", {"10.0.0.1", "169.254.169.254"}, true, ""));
}

TEST_CASE("a URL has one origin, however it is written") {
  CHECK(Url::parse("HTTPS://A.Example/x y").origin() == "https://a.example:443");
  CHECK(Url::parse("https://a.example:443/é").text == "https://a.example/%C3%A9");
  CHECK(Url::parse("http://[0:0::1]:08").origin() == "http://[::1]:8");
  for (const char* bad : {"https://", "https:///a", "https://a\\@b", "https://a\\b",
                          "https://é.example", "https://a:99999", "ftp://a", "a.example"})
    CHECK_THROWS(Url::parse(bad));
}

TEST_CASE("a reference is resolved as a browser does it") {
  const std::string base = "https://a.example/b/c?q#f";
  CHECK(resolve_url(base, "../d") == "https://a.example/d");
  CHECK(resolve_url(base, "d#g") == "https://a.example/b/d#g");
  CHECK(resolve_url(base, "?r") == "https://a.example/b/c?r");
  CHECK(resolve_url(base, "//e.example/x") == "https://e.example/x");
  CHECK(resolve_url(base, "mailto:x@a.example") == "mailto:x@a.example");
}

TEST_CASE("a site covers www. and a step up to https, and nothing else") {
  CHECK(same_site("http://a.example", "https://www.a.example/x"));
  CHECK(same_site("https://www.a.example", "https://a.example"));
  CHECK_FALSE(same_site("https://a.example", "http://a.example"));
  CHECK_FALSE(same_site("https://a.example", "https://a.example:8443"));
  CHECK_FALSE(same_site("https://a.example", "https://b.a.example"));
}

TEST_CASE("a wildcard names subdomains only") {
  CHECK(is_named_by("x.a.example", {"*.A.example"}));
  CHECK_FALSE(is_named_by("a.example", {"*.a.example", "*"}));
  CHECK_FALSE(is_named_by("xa.example", {"*.a.example", "a.example"}));
}
