#include "common/text/glob.h"

#include <fnmatch.h>

#include <random>

#include "unit.h"

using namespace raider;

TEST_CASE("one star stays in a name and two cross slashes") {
  CHECK_FALSE(Glob("*.c").matches("src/a.c"));
  CHECK(Glob("**/*.c").matches("a.c"));
  CHECK(Glob("a/**/b").matches("a/b"));
  CHECK(Glob("a/**/b").matches("a/x/y/b"));
  CHECK_FALSE(Glob("a/**/b").matches("a/xb"));
  CHECK(Glob("a**b").matches("a/b"));
  CHECK_FALSE(Glob("a**b", Glob::Syntax::gitignore).matches("a/b"));
}

TEST_CASE("braces nest, and one that is never closed is literal") {
  const Glob glob("{a,b{1,2},}.c");
  for (const char* path : {"a.c", "b2.c", ".c"}) CHECK(glob.matches(path));
  for (const char* path : {"b.c", "ab1.c"}) CHECK_FALSE(glob.matches(path));
  CHECK(Glob("{a,{b,c}").matches("{a,c"));
  CHECK(Glob("[a").matches("[a"));
}

TEST_CASE("a word that only some matches hold rules out none of the others") {
  CHECK(Glob("*{long,x}*").matches("x"));
  CHECK(Glob("*{x,{y,long}}*").matches("x"));
  CHECK(Glob("*a{,b}c*").matches("abc"));
  CHECK(Glob("**/a*").matches("a"));
  CHECK(Glob("*[!a]b*").matches("bb"));
}

TEST_CASE("a glob counts characters, not bytes") {
  CHECK(Glob("caf?").matches("café"));
  CHECK(Glob("caf?").matches("caf\xE9"));
  CHECK(Glob("[à-ü]").matches("é"));
}

TEST_CASE("an escaped text, or one among mere wildcards, matches only itself") {
  const std::string odd = "/a[1]/{b,c}\\d";
  CHECK(Glob(Glob::escape(odd + "*")).matches(odd + "*"));
  CHECK_FALSE(Glob(Glob::escape(odd + "*")).matches(odd + "x"));
  CHECK(Glob(odd + "*", Glob::Syntax::wildcards).matches(odd + "x"));
}

TEST_CASE("a walk can tell which directories to skip") {
  CHECK(Glob("src/*/a").could_match_from("src/x/"));
  CHECK_FALSE(Glob("src/*/a").could_match_from("src/x/y/"));
}

TEST_CASE("patterns that make a backtracking matcher explode are settled") {
  std::string pattern;
  for (int i = 0; i < 60; ++i) pattern += "{a,a}*";
  CHECK_FALSE(Glob(pattern + "b*").matches(std::string(1000, 'a')));
}

TEST_CASE("a million unclosed brackets are read in one pass") {
  CHECK_FALSE(Glob(std::string(1'000'000, '[')).matches("["));
  CHECK(Glob("[a[b").matches("[a[b"));
}

TEST_CASE("random globs agree with fnmatch") {
  const std::vector<std::string> parts{"a", "b",    "/",    "*a",    "*/",
                                       "?", "[ab]", "[!a]", "[a-c]", "\\a"};
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    std::string pattern;
    std::string path;
    for (auto n = random() % 5; n > 0; --n) pattern += parts[random() % parts.size()];
    for (auto n = random() % 6; n > 0; --n) path += "abc/"[random() % 4];
    INFO(pattern << " on " << path);
    REQUIRE(Glob(pattern).matches(path) ==
            (::fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0));
  }
}
