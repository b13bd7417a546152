#include "common/net/resolve.h"

#include <netdb.h>

#include <array>
#include <future>
#include <memory>
#include <thread>

#include "common/net/address.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::vector<std::string> look_up(const std::string& host) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int code = ::getaddrinfo(host.c_str(), nullptr, &hints, &first))
    throw Error("cannot resolve '{}': {}", host, ::gai_strerror(code));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, freeaddrinfo);
  std::vector<std::string> addresses;
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> text{};
    ::getnameinfo(entry->ai_addr, entry->ai_addrlen, text.data(), text.size(), nullptr, 0,
                  NI_NUMERICHOST);
    if (!is_among(text.data(), addresses)) addresses.emplace_back(text.data());
  }
  return addresses;
}

}  // namespace

std::vector<std::string> resolve_host(const std::string& host, double seconds) {
  if (is_address(host)) return {host};
  // getaddrinfo has no time limit and cannot be stopped, only left behind.
  std::packaged_task task([host] { return look_up(host); });
  auto answer = task.get_future();
  std::thread(std::move(task)).detach();
  if (answer.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready)
    throw Error("cannot resolve '{}': no answer in time", host);
  return answer.get();
}

}  // namespace raider
