#include "sandbox/landlock.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/openat2.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/raider/install.h"
#include "sandbox/system_calls.h"

namespace raider {
namespace {

using Rights = std::uint64_t;

// Debian 12's headers know only the first two versions of Landlock.
constexpr long version_with_refer = 2;
constexpr long version_with_truncate = 3;
constexpr long version_with_scopes = 6;
constexpr long version_with_sockets = 9;
constexpr Rights socket_right = 1U << 16U;
constexpr Rights truncate_right = 1U << 14U;
constexpr Rights signal_scope = 1U << 1U;

struct RulesetAttributes {
  Rights files = 0;
  Rights network = 0;
  Rights scopes = 0;
};

constexpr Rights content_rights = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_right;
constexpr Rights plain_rights = content_rights | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_FIFO;
constexpr Rights folder_rights = plain_rights | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                                 LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER;
constexpr Rights device_rights = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

class Ruleset {
 public:
  explicit Ruleset(const RulesetAttributes& attributes) : handled_(attributes.files) {
    fd_ = Fd(static_cast<int>(
        ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
    if (!fd_) throw SysError("cannot make a sandbox");
  }

  void allow(const std::string& path, Rights rights) const {
    if (!exists(path)) return;
    // An earlier command may have put a link where one root lies in another.
    const open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    const Fd place(
        static_cast<int>(::syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how)));
    if (!place && errno == ELOOP)
      throw Error("cannot open '{}' to the sandbox: it leads through a symlink", path);
    if (!place) throw SysError("cannot open '{}' to the sandbox", path);
    const landlock_path_beneath_attr rule{
        .allowed_access = (is_directory(path) ? rights : content_rights) & handled_,
        .parent_fd = place.get()};
    if (::syscall(SYS_landlock_add_rule, fd_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
      throw SysError("cannot open '{}' to the sandbox", path);
  }

  void enforce() const {
    if (::syscall(SYS_landlock_restrict_self, fd_.get(), 0) != 0)
      throw SysError("cannot enter the sandbox");
  }

 private:
  Fd fd_;
  Rights handled_;
};

long landlock_version() {
  return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/// Root keeps its say over files, where Landlock has the last word, and loses the rest.
void drop_capabilities() {
  constexpr std::uint32_t kept =
      (1U << CAP_CHOWN) | (1U << CAP_DAC_OVERRIDE) | (1U << CAP_FOWNER) | (1U << CAP_FSETID);
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> sets{};
  if (::syscall(SYS_capget, &header, sets.data()) != 0) throw SysError("cannot read capabilities");
  sets = {{{.effective = sets[0].effective & kept, .permitted = sets[0].permitted & kept}, {}}};
  if (::syscall(SYS_capset, &header, sets.data()) != 0) throw SysError("cannot drop capabilities");
}

}  // namespace

Arguments Landlock::around(const Arguments& argv) const {
  Arguments words{find_program("raider-supervise"), is_optional ? "--try-sandbox" : "--sandbox"};
  for (const std::string& folder : writable) words.push_back("--writable=" + folder);
  for (const std::string& folder : shared) words.push_back("--shared=" + folder);
  words.emplace_back("--");
  words.insert(words.end(), argv.begin(), argv.end());
  return words;
}

void Landlock::enter() const {
  const long version = landlock_version();
  if (version < 1 || !can_filter_system_calls()) {
    if (is_optional) return;
    throw Error(
        "cannot make a sandbox: this system has no {}\nhint: it takes Linux 5.13 on x86-64 or "
        "ARM64, with 'landlock' in /sys/kernel/security/lsm; nothing was run",
        version < 1 ? "Landlock" : "seccomp filter");
  }
  RulesetAttributes attributes{.files = folder_rights | device_rights};
  if (version < version_with_refer) attributes.files &= ~LANDLOCK_ACCESS_FS_REFER;
  if (version < version_with_truncate) attributes.files &= ~truncate_right;
  if (version >= version_with_scopes) attributes.scopes = signal_scope;
  const Ruleset ruleset(attributes);
  for (const std::string& folder : writable) ruleset.allow(folder, folder_rights);
  for (const std::string& folder : shared) ruleset.allow(folder, plain_rights);
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/full"})
    ruleset.allow(device, content_rights);
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) throw SysError("cannot give up privileges");
  drop_capabilities();
  ruleset.enforce();
  filter_system_calls(version < version_with_truncate);
}

void confine_sockets_to(const std::vector<std::string>& folders) {
  if (landlock_version() < version_with_sockets) return;
  // Any ruleset forbids moving files between folders unless it allows that.
  const Ruleset ruleset({.files = socket_right | LANDLOCK_ACCESS_FS_REFER});
  for (const std::string& folder : folders)
    if (is_directory(folder)) ruleset.allow(folder, socket_right | LANDLOCK_ACCESS_FS_REFER);
  ruleset.enforce();
}

}  // namespace raider
