// The policy against real bash: generated command lines, with stand-ins that only log their name.
#include <fcntl.h>
#include <unistd.h>

#include <random>

#include "common/os/child.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "policy_fixture.h"

using namespace raider;

namespace {

using Texts = std::vector<std::string>;

/// In a template, C is a command, W a word, N noise and F the name of a function. No path but
/// /dev/null can come of them, and no endless loop.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string line() { return fill("C", 1 + static_cast<int>(random_() % 3)); }

 private:
  const std::string& pick(const Texts& texts) { return texts[random_() % texts.size()]; }

  std::string fill(const std::string& form, int depth) {
    const std::string function = "f" + std::to_string(++functions_);
    std::string text;
    for (const char c : form) {
      if (c == 'C')
        text += fill(pick(depth > 0 ? compounds_ : commands_), depth - 1);
      else if (c == 'W')
        text += depth < -1 ? "x" : fill(pick(words_), depth - 1);
      else
        text += c == 'N' ? pick(noise_) : c == 'F' ? function : std::string(1, c);
    }
    return text;
  }

  // clang-format off
  Texts commands_{
      "ok", "ok W", "ok W W", "echo W", "vcs add W", "ok WN", "ok NWN", "bad", "bad W", "vcs push",
      "vcs W", "'bad'", "b\\ad", "b\\\nad", "$'b\\x61d'", "{bad,x}", "${u}bad", "A=1 bad", "okN"};
  Texts compounds_{
      "C; C", "C && C", "C || C", "C | C", "C & C", "C\nC", "C |& C", "(C)", "{ C; }", "((C) )",
      "ok W", "ok W W", "ok N C N", "ok NN; C NN", "ok N\nC N", "ok 'C'", "ok \"C\"", "ok $'C'",
      "ok # C", "ok #N\nC #N", "ok x#; C", "ok $'\\''; C #'", "ok \\\nC", "ok \\\\\nC", "ok # \\\nC",
      "ok <<E\nC\nE", "ok <<E\nW\nE\nC", "ok <<'E'\nW\nE\nC", "ok <<-E\nN\n\tE\nC",
      "cat <<'E' | C\nN\nE\nC", "ok \"$(cat <<'E'\nNCN\nE\n)\"", "ok \"$(cat <<'E'\nN\nEN\nC\nE\nN)\"",
      "ok <<E\nN\\\nE\nC\nE", "ok <<E\nE\\\n\nC\nE", "ok <<E; C\nN\nE", "ok <<<W", "ok >W", "N C",
      "ok 2>&1 W", "ok >/dev/null W", ">&-C", "2>/dev/null C", "if C; then C; fi", "! C", "time C",
      "for v in W; do C; done", "case W in x) C;; *) C;; esac", "F() { C; }; F", "[[ W ]] && C",
      "function F { C; }; F", "v=(W) ; C", "v=W C", "env C", "env -u v v=1 C", "timeout 60 C",
      "nice -n 1 C", "echo x | xargs C", "command C", "exec C", "sh -c 'C'", "bash -c \"C\"",
      "eval 'C'", "eval C", "echo 'C' | sh", "trap 'C' EXIT", "find . -maxdepth 0 -exec C \\;"};
  Texts words_{
      "x", "x", "add", "push", "''", "'x; bad'", "\"x; bad\"", "x\\;bad", "\"\\\"; bad\"", "'\\'",
      "$'\\'; bad'", "$u", "${u}", "\"$u\"", "$", "$$", "$#", "{x,y}", "{push,x}", "*", "x#", "WW",
      "'N'", "\"N\"", "$'N'", "\\N", "\"W\"", "$(C)", "\"$(C)\"", "`C`", "\"`C`\"", "<(C)", "'$(C)'",
      "\\$(C)", "$\\\n(C)", "${u:-W}", "\"${u:-W}\"", "$((1+W))", "$[W]", "$\"W\""};
  Texts noise_{
      "'", "\"", "\\", "`", "$", "#", " #", "(", ")", "{", "}", ";", "&", "|", "\n", "\\\n", "\r",
      "\t", " ", "$'", "$(", "${", "\\'", "\\\"", "<", ">", "<<", ">&", "-", "!", "=", "[", "]"};
  // clang-format on
  std::mt19937 random_;
  int functions_ = 0;
};

constexpr std::string_view stand_in = R"(#!/bin/sh
case $1 in add | push) ;; *) set -- other ;; esac
echo "${0##*/} $1" >&9
)";

class Bash {
 public:
  Bash() {
    make_directories(bin_);
    for (const char* name : {"ok", "bad", "vcs"})
      write_atomically(join_path(bin_, name), stand_in, 0755);
    for (const std::string name : {"sh", "bash", "env", "timeout", "nice", "xargs", "find"}) {
      const std::string real = exists("/bin/" + name) ? "/bin/" + name : "/usr/bin/" + name;
      REQUIRE(::symlink(real.c_str(), join_path(bin_, name).c_str()) == 0);
    }
  }

  /// A line for each stand-in that ran, with its first argument, and for each file that was made.
  [[nodiscard]] std::string run(const std::string& line) const {
    make_directories(work_);
    const Fd nothing = Fd::open("/dev/null", O_RDWR);
    Pipe log = Pipe::create();
    const int null = nothing.get();
    Child bash = Child::spawn(
        {.argv = {"/bin/bash", "-c", "--", line},
         .directory = work_,
         .environment = {{"PATH", bin_}, {"FUNCNEST", "4"}, {"BASH_ENV", {}}, {"LC_ALL", "C"}},
         .descriptors = {{0, null}, {1, null}, {2, null}, {9, log.write.get()}}});
    log.write.close();
    std::string ran = "\n" + read_all(log.read.get(), MiB, "the log");
    bash.wait();
    if (::rmdir(work_.c_str()) == 0) return ran;
    remove_tree(work_);
    return ran + "file\n";
  }

 private:
  TempDirectory folder_{"raider-bash"};
  std::string bin_ = folder_.path() + "/bin";
  std::string work_ = folder_.path() + "/work";
};

bool ran_denied(const std::string& log) {
  return contains(log, "\nbad ") || contains(log, "\nvcs push\n");
}

bool ran_unallowed(const std::string& log) {
  return contains(log, "\nbad ") || log.ends_with("\nfile\n") ||
         contains(replace_all(log, "vcs add\n", ""), "\nvcs ");
}

unsigned setting(const std::string& name, unsigned fallback) {
  return static_cast<unsigned>(parse_integer(get_env(name).value_or("")).value_or(fallback));
}

}  // namespace

TEST_CASE("no command line that the policy lets through runs what its rules do not") {
  const PolicyFixture allowing(Mode::standard, {"Bash(ok:*)", "Bash(echo:*)", "Bash(vcs add:*)"});
  const PolicyFixture denying(Mode::bypass, {}, {"Bash(bad:*)", "Bash(vcs push:*)"});
  const Bash bash;
  Generator generator(setting("POLICY_SEED", 1));
  const unsigned lines = setting("POLICY_LINES", 3000);
  unsigned allowed = 0;
  unsigned not_denied = 0;
  unsigned rightly_denied = 0;
  for (unsigned i = 0; i < lines; ++i) {
    const std::string line = generator.line();
    const bool is_allowed = allowing.run(line) == "allow";
    const bool is_denied = denying.run(line) == "deny";
    // Some of the refused lines run too, to show that the log would tell.
    if (!is_allowed && is_denied && i % 20 != 0) continue;
    const std::string log = bash.run(line);
    INFO(line << "\nran:" << log);
    if (is_allowed) CHECK_FALSE(ran_unallowed(log));
    if (!is_denied) CHECK_FALSE(ran_denied(log));
    allowed += is_allowed ? 1 : 0;
    not_denied += is_denied ? 0 : 1;
    rightly_denied += ran_denied(log) ? 1 : 0;
  }
  CHECK(allowed > lines / 10);
  CHECK(not_denied > lines / 4);
  CHECK(rightly_denied > lines / 200);
}
