#include "policy_fixture.h"

using namespace raider;

namespace {

void expect(const PolicyFixture& fixture, const char* verdict,
            const std::vector<std::string>& commands) {
  for (const std::string& command : commands) {
    INFO(command.substr(0, 200));
    CHECK(fixture.run(command) == verdict);
  }
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("every part of a command needs an allow rule") {
  const PolicyFixture rules(Mode::standard, {"Bash(git add:*)", "Bash(echo:*)", "Bash(make)",
                                             "Bash(* --version)", "Bash(printf:*)", "Bash(a | b)"});
  expect(rules, "allow",
         {"git add", "git  add a && echo b", "echo 'a; b' \"c | d\" e\\;f", "make 2>&1 | echo",
          "make >/dev/null", "(make; echo $HOME ${x})", "echo a # ; git push", "cc --version",
          "git add \\\n a", "echo $'it\\'s; fine'", "a | b", "printf '%s' \"$x\""});
  expect(rules, "ask",
         {"git addx", "make all", "make <rules", "a", "git add a; git push", "git add a\ngit push",
          "git add a & git push", "echo a |& git push", "echo # '\ngit push # '",
          "echo $'\\''; git push #'", "echo a#b; git push", "PATH=. git add", "A=1 cc --version",
          "$cc --version", "./echo", "echo >&-git push; git push"});
  expect(rules, "ask",
         {"echo $(make)", "echo \"`make`\"", "echo >(make)", "echo a >f", "echo a >&f", "echo <>f",
          "echo <<E\nE", "echo 'open", "echo ${x@P}", "echo $((x))", "echo $[x]", "echo {PATH}>&2",
          "echo </dev/tcp/host/1", "printf -v 'a[$(x)]' y", "echo() (make); echo",
          "echo $\\\n(make)", std::string("echo \0; x", 9)});
}

TEST_CASE("a deny rule sees through quotes, wrappers and nesting") {
  const PolicyFixture rules(Mode::bypass, {},
                            {"Bash(rm:*)", "Bash(git push:*)", "Bash(npm i -g *)"});
  expect(rules, "deny",
         {"A=1 git push",
          "git -C . push",
          "\"git\" pu''sh",
          "/bin/rm x",
          "\\rm x",
          ">f rm x",
          "env -u A B=1 rm x",
          "timeout -s KILL 5 rm x",
          "ls | xargs -n 1 rm",
          "sudo nice rm x",
          "sh -ec 'a; rm x'",
          "eval 'rm x'",
          "find . -exec rm {} +",
          "trap 'rm x' EXIT",
          "echo \"$(rm x)\"",
          "cat <<E\n`rm x`\nE",
          "if a; then rm x; fi",
          "f() { rm x; }",
          "for x do rm x; done",
          "echo \"$(case a in a) rm x;; esac)\"",
          "npm i left-pad -g"});
  expect(
      rules, "deny",
      {"$x y", "{rm,x}", "/bin/r? x", "$'\\x72m' x", "git $verb", "echo rm x | sh", "sh -c \"$x\"",
       "env -S 'rm x'", "echo 'open", "time function f { rm x; }", ">&2 case a in\nrm x"});
  expect(rules, "allow",
         {"echo rm", "rmdir x", "git log $x push", "git -C \"$dir\" status", "command -v rm",
          "timeout 5 grep rm f", "sh ./configure", "\"$HOME/bin/tool\" x", "[ -f \"$x\" ] && make",
          "git commit -m \"$(cat <<'E'\nDon't rm $(rm it)\nE\n)\"", "npm i left-pad",
          "case $x in *.c|rm) make;; *) :;; esac", "[[ $a && $b ]]", "a=(rm $x); echo $((1 * 2))",
          "ls | xargs -I {} cp {} x", "source venv/bin/activate"});
}

TEST_CASE("what may meet a deny rule asks, in spite of a rule for every command") {
  expect({Mode::standard, {"Bash"}, {"Bash(rm:*)"}}, "ask", {"$x y"});
}

TEST_CASE("huge and deep commands are refused, not followed") {
  expect({Mode::bypass, {}, {"Bash(rm:*)"}}, "deny",
         {repeated("$(", 50'000), repeated("\"${x:-", 20'000), repeated("env ", 30'000) + "x",
          repeated("eval ", 20'000) + "x", repeated("a ", 100'000)});
}

TEST_CASE("auto runs only what reads inside the roots") {
  const PolicyFixture automatic(Mode::automatic, {});
  expect(automatic, "allow",
         {"ls -la", "git status && git diff HEAD~1 | head -n 5", "grep -rn /api/ src 2>/dev/null",
          "cd src && wc -l *.c", "cut -d/ -f1 a | sort | uniq -c", "find . -name '*.c'",
          "git branch --contains HEAD", "date +%s", "echo /etc", "git log @{u}.."});
  expect(automatic, "ask", {"find -delete",    "find . -{delete,print}",
                            "sort -o f",       "sort -ro f",
                            "sort --out=f",    "uniq a b",
                            "uniq - b",        "git diff --output=f",
                            "git branch -D b", "git branch new",
                            "git tag v1",      "git -c a=b status",
                            "rg -iz x",        "rg --pre=x y",
                            "date -s 1",       "ps",
                            "/bin/ls",         "A=1 ls",
                            "ls > f",          "ls; make"});
  expect(automatic, "ask",
         {"cat /etc/x", "cat ../x", "cat ~/x", "cat $f", "cat </etc/x", "grep '' /etc/x",
          "grep -- -x /etc/x", "grep /etc/x -e y", "grep -nf/etc/x", "grep --file=/etc/x",
          "cd / && ls", "cd", "ls .*", "grep -R x", "wc --files0-from=f", "md5sum -c f"});
}

TEST_CASE("auto's commands obey the Read rules") {
  const PolicyFixture automatic(Mode::automatic, {}, {"Read(./.env)", "Read(docs/private/**)"});
  expect(automatic, "allow", {"cat a", "ls", "grep -rn x src", "git status", "git log --oneline"});
  expect(automatic, "ask",
         {"cat .env", "cat src/../.env", "cd docs; cat private/a", "grep -r x", "rg x docs",
          "rg -g a x", "git show HEAD:.env", "git log -p"});
}

TEST_CASE("a path rule has its anchor") {
  const auto denies = [](const std::string& pattern, const std::string& path) {
    return PolicyFixture(Mode::bypass, {}, {"Read(" + pattern + ")"}).read(path) == "deny";
  };
  for (const auto& [pattern, hit, miss] :
       std::vector<std::array<std::string, 3>>{{"//etc/x", "/etc/x", "etc/x"},
                                               {"~/.ssh", "/h/.ssh/key", ".ssh"},
                                               {"/x", "x", "a/x"},
                                               {"./x", "a/../x", "/x"},
                                               {"a/*.c", "a/b.c", "a/b/c.c"},
                                               {"a/**", "a", "ab"},
                                               {"a/**/z", "a/b/c/z", "z"},
                                               {"x", "a/b/x", "/q/x"},
                                               {"x/", "a/x/y", "ax"},
                                               {"../q/**", "/q/a", "q/a"},
                                               {"*.{pem,key}", "a.key", "a.c"},
                                               {"app/[id]", "app/[id]/page", "app/x"}}) {
    INFO(pattern);
    CHECK(denies(pattern, hit));
    CHECK_FALSE(denies(pattern, miss));
  }
  CHECK(denies("//**", "/etc/x"));
  CHECK(denies("**", "a/b"));
}

TEST_CASE("a worktree has its own settings folders, and keeps edits from the main checkout") {
  PolicyFixture fixture(Mode::accept_edits, {}, {"Read(./.env)"});
  fixture.policy.root = "/p/.raider/worktrees/w";
  CHECK(fixture.write("a") == "allow");
  CHECK(fixture.write(".claude/settings.json") == "ask");
  fixture.policy.mode = Mode::bypass;
  CHECK(fixture.write("/p/a") == "deny");
  CHECK(fixture.read(".env") == "deny");
  CHECK(fixture.read("/p/.env") == "deny");
}

TEST_CASE("an heir has the same rights, and a read-only one can only look") {
  PolicyFixture fixture(Mode::standard, {"Bash(make)", "Edit"}, {"Read(.env)"});
  fixture.policy = Policy::from_json(Json::parse(fixture.policy.to_json().dump()));
  expect(fixture, "allow", {"make"});
  expect(fixture, "ask", {"ls"});
  fixture.policy.is_read_only = true;
  for (const Mode mode : {Mode::plan, Mode::standard, Mode::bypass}) {
    fixture.policy.mode = mode;
    expect(fixture, mode == Mode::standard ? "ask" : "allow", {"ls"});
    expect(fixture, "deny", {"make", "cat .env"});
    CHECK(fixture.write("a") == "deny");
  }
}

TEST_CASE("a host rule goes by the host that would be reached") {
  const PolicyFixture allowed(Mode::standard, {"WebFetch(domain:a.test)", "get(domain:*.b.test)"});
  for (const char* url : {"https://A.test:8/x", "http://a.test.", "http://x.y.b.test?q"})
    CHECK(allowed.fetch(url) == "allow");
  for (const char* url :
       {"http://b.test", "http://xa.test", "http://a.test@c.test", "a.test", "http://c.test/a.test",
        "http://c.test\\.b.test", "http://c.test#.b.test"})
    CHECK(allowed.fetch(url) == "ask");
  CHECK(PolicyFixture(Mode::bypass, {}, {"WebFetch(domain:*)"}).fetch("http://a.test") == "deny");
  const PolicyFixture denied(Mode::bypass, {}, {"WebFetch(domain:a.test)"});
  for (const char* url : {"http://a.test.", "http://x@a.test", "http://%61.test", "http:///a.test"})
    CHECK(denied.fetch(url) == "deny");
}

TEST_CASE("a deny rule that would protect nothing is an error") {
  for (const char* rule : {"Bash(rm", "Bash()", "Bsah(rm:*)", "bash", "Red(.env)", "", "Bash rm",
                           "WebFetch(a.test)", "WebFetch(domain:a.test/x)", "mcp__s__t(x)"}) {
    INFO(rule);
    CHECK_THROWS_AS(PolicyFixture(Mode::standard, {}, {rule}), ConfigError);
    CHECK(PolicyFixture(Mode::standard, {rule}).policy.ignored.size() == 1);
  }
  CHECK(PolicyFixture(Mode::standard, {}, {"NotebookEdit"}).policy.ignored.size() == 1);
}
