#include "net/peer.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"

namespace raider {
namespace {

/// Fills one side of a socket's identity and gives the address family; 0 on failure.
int describe_end(int socket, decltype(&::getpeername) get, __be16& port, void* address) {
  sockaddr_storage end{};
  socklen_t size = sizeof end;
  if (get(socket, reinterpret_cast<sockaddr*>(&end), &size) != 0) return 0;
  if (end.ss_family == AF_INET) {
    sockaddr_in four{};
    std::memcpy(&four, &end, sizeof four);
    port = four.sin_port;
    std::memcpy(address, &four.sin_addr, sizeof four.sin_addr);
  } else {
    sockaddr_in6 six{};
    std::memcpy(&six, &end, sizeof six);
    port = six.sin6_port;
    std::memcpy(address, &six.sin6_addr, sizeof six.sin6_addr);
  }
  return end.ss_family;
}

}  // namespace

std::optional<LocalSocket> local_peer_of(int socket) {
  struct {
    nlmsghdr head;
    inet_diag_req_v2 body;
  } question{};
  question.head = {.nlmsg_len = sizeof question,
                   .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                   .nlmsg_flags = NLM_F_REQUEST};
  inet_diag_sockid& id = question.body.id;
  const int family = describe_end(socket, ::getpeername, id.idiag_sport, id.idiag_src);
  if (family == 0 || describe_end(socket, ::getsockname, id.idiag_dport, id.idiag_dst) == 0)
    return std::nullopt;
  id.idiag_cookie[0] = id.idiag_cookie[1] = INET_DIAG_NOCOOKIE;
  question.body.sdiag_family = static_cast<__u8>(family);
  question.body.sdiag_protocol = IPPROTO_TCP;

  struct {
    nlmsghdr head;
    inet_diag_msg body;
  } answer{};
  const Fd kernel(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  if (::send(kernel.get(), &question, sizeof question, 0) < 0 ||
      ::recv(kernel.get(), &answer, sizeof answer, MSG_DONTWAIT) != sizeof answer ||
      answer.head.nlmsg_type != SOCK_DIAG_BY_FAMILY)
    return std::nullopt;
  // A closed socket has no inode and reads as root's; a listener on that port has no far end.
  if (answer.body.idiag_inode == 0 || answer.body.id.idiag_dport != id.idiag_dport)
    return std::nullopt;
  return LocalSocket{answer.body.idiag_uid, answer.body.idiag_inode};
}

bool is_held_below_us(const LocalSocket& socket) {
  for (const pid_t pid : descendants_of(::getpid())) {
    const std::string folder = fmt::format("/proc/{}/fd/", pid);
    try {
      for (const std::string& name : list_directory(folder))
        if (struct stat status{}; ::stat((folder + name).c_str(), &status) == 0 &&
                                  S_ISSOCK(status.st_mode) && status.st_ino == socket.inode)
          return true;
    } catch (const SysError&) {
      continue;  // it has ended
    }
  }
  return false;
}

std::vector<pid_t> lineage_of(pid_t pid) {
  std::vector<pid_t> lineage{pid};
  while (pid > 1 && pid != ::getpid()) {
    const auto stat = stat_of_process(pid);
    if (!stat && ::kill(pid, 0) != 0 && errno == ESRCH) return {};
    if (!stat) break;  // /proc may hide other users' processes
    lineage.push_back(pid = stat->parent);
  }
  return lineage;
}

}  // namespace raider
