// What the HTTP client offers beyond the engine's needs, against a socket of our own.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>

#include "common/http/client.h"
#include "common/os/fd.h"
#include "unit.h"

using namespace raider;

namespace {

/// Sends `reply` on the first connection, once it has heard `cue`.
struct Server {
  explicit Server(std::string reply, std::string cue = "\r\n\r\n")
      : reply(std::move(reply)), cue(std::move(cue)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(::listen(listener.get(), 1) == 0);
    ::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
    port = std::to_string(ntohs(address.sin_port));
    watch = poller.on_readable(listener.get(), [this] {
      connection = Fd(::accept(listener.get(), nullptr, nullptr));
      watch = poller.on_readable(connection.get(), [this] { read(); });
    });
  }

  void read() {
    std::array<char, 4096> buffer{};
    heard.append(buffer.data(), read_some(connection.get(), buffer));
    if (!heard.ends_with(cue)) return;
    write_all(connection.get(), reply);
    watch.reset();
  }

  /// The pin also keeps a proxy of the environment out.
  HttpResponse fetch(HttpRequest request) {
    request.url = "http://pinned.test:" + port + "/a";
    request.pinned_address = "127.0.0.1";
    return HttpClient(poller).fetch(std::move(request));
  }

  std::string reply, cue, port, heard;
  Poller poller;
  Fd listener{::socket(AF_INET, SOCK_STREAM, 0)};
  Fd connection;
  Poller::Watch watch;
};

}  // namespace

TEST_CASE("a request reaches the pinned address with its method, host and pieces") {
  Server server("HTTP/1.1 201 Made\r\nX-Name:  v \r\nContent-Length: 2\r\n\r\nok", "onetwo");
  const HttpResponse response = server.fetch({.method = "PUT", .body = {"one", "", "two"}});
  CHECK(server.heard.starts_with("PUT /a HTTP/1.1\r\nHost: pinned.test:"));
  CHECK(response.ok());
  CHECK(response.status == 201);
  CHECK(response.header("x-name") == "v");
  CHECK(response.body == "ok");
}

TEST_CASE("a redirect is reported, not followed") {
  Server server("HTTP/1.1 302 Moved\r\nLocation: /b\r\nContent-Length: 0\r\n\r\n");
  CHECK(server.fetch({}).redirect == "http://pinned.test:" + server.port + "/b");
}

TEST_CASE("a body past the limit is a fault that keeps its start") {
  Server server("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nabcdef");
  const HttpResponse response = server.fetch({.max_bytes = 4});
  CHECK(response.fault == HttpFault::too_large);
  CHECK(response.body == "abcd");
}

TEST_CASE("silence and slowness each have a limit") {
  CHECK(Server("").fetch({.stall_seconds = 0.02}).fault == HttpFault::timed_out);
  CHECK(Server("").fetch({.total_seconds = 0.02}).fault == HttpFault::timed_out);
}
