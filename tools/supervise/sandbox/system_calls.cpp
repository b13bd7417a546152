#include "sandbox/system_calls.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/os/error.h"

namespace raider {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t architecture = 0;
#endif

/// Where the calls of x32 start.
constexpr std::uint32_t first_foreign_call = 0x40000000;
constexpr std::uint32_t socket_type_mask = 0xf;

/// A BPF program for seccomp, which allows what it was not told to refuse.
class Filter {
 public:
  /// Another calling convention has other numbers, and would get past every rule.
  Filter() {
    load(offsetof(seccomp_data, arch));
    jump(BPF_JEQ, architecture, 1, 0);
    fail(ENOSYS);
    load(offsetof(seccomp_data, nr));
    jump(BPF_JGE, first_foreign_call, 0, 1);
    fail(ENOSYS);
  }

  void refuse(std::uint32_t call, std::uint32_t error) {
    jump(BPF_JEQ, call, 0, 1);
    fail(error);
  }

  /// Where the low half of an argument, masked, has that value.
  void refuse_if(std::uint32_t call, std::size_t argument, std::uint32_t mask,
                 std::uint32_t value) {
    jump(BPF_JEQ, call, 0, 5);
    load(offsetof(seccomp_data, args) + (argument * sizeof(std::uint64_t)));
    code_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, mask});
    jump(BPF_JEQ, value, 0, 1);
    fail(EACCES);
    load(offsetof(seccomp_data, nr));
  }

  void install() {
    code_.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    if (::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
      throw SysError("cannot filter system calls for the sandbox");
  }

 private:
  void load(std::size_t offset) {
    code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
  }
  void jump(std::uint16_t test, std::uint32_t value, std::uint8_t if_so, std::uint8_t if_not) {
    code_.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), if_so, if_not, value});
  }
  void fail(std::uint32_t error) {
    code_.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error});
  }

  std::vector<sock_filter> code_;
};

void close_side_doors(Filter& filter) {
  // A ring makes sockets without a system call.
  filter.refuse(SYS_io_uring_setup, ENOSYS);
  for (const std::uint32_t types_on_a_terminal : {TIOCSTI, TIOCLINUX})
    filter.refuse_if(SYS_ioctl, 1, ~0U, types_on_a_terminal);
}

void guard_truncation(Filter& filter) {
  filter.refuse(SYS_truncate, EACCES);
  filter.refuse(SYS_openat2, ENOSYS);  // its flags are out of a filter's sight
  // The fourth access mode opens for neither reading nor writing.
  for (const std::uint32_t mode : {O_RDONLY, O_ACCMODE}) {
    filter.refuse_if(SYS_openat, 2, O_ACCMODE | O_TRUNC, mode | O_TRUNC);
#ifdef SYS_open
    filter.refuse_if(SYS_open, 1, O_ACCMODE | O_TRUNC, mode | O_TRUNC);
#endif
  }
}

}  // namespace

bool can_filter_system_calls() { return architecture != 0 && ::prctl(PR_GET_SECCOMP) >= 0; }

void filter_system_calls(bool guards_truncation) {
  Filter filter;
  // Unix sockets too: behind one may be Docker, D-Bus or an SSH agent.
  filter.refuse(SYS_socket, EACCES);
  filter.refuse(SYS_connect, EACCES);
  // One of a pair of datagram sockets can still send to any address.
  for (const std::uint32_t type : {SOCK_DGRAM, SOCK_RAW})
    filter.refuse_if(SYS_socketpair, 1, socket_type_mask, type);
  filter.refuse_if(SYS_socketpair, 0, ~0U, AF_TIPC);
  close_side_doors(filter);
  if (guards_truncation) guard_truncation(filter);
  filter.install();
}

void filter_what_namespaces_share() {
  Filter filter;
  filter.refuse_if(SYS_socket, 0, ~0U, AF_VSOCK);
  for (const std::uint32_t call : {SYS_keyctl, SYS_add_key, SYS_request_key})
    filter.refuse(call, ENOSYS);
  // In a namespace of its own, root could mount the kernel's settings again, and writable.
  for (const std::uint32_t call : {SYS_mount, SYS_fsopen}) filter.refuse(call, EPERM);
  close_side_doors(filter);
  filter.install();
}

}  // namespace raider
