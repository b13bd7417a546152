#include "common/yaml/yaml.h"

#include "common/digest/digest.h"
#include "common/text/text.h"
#include "common/yaml/yaml_update.h"
#include "unit.h"

using namespace raider;

namespace {

std::string edited(const std::string& text, const KeyPath& path, const std::optional<Json>& value) {
  return edit_yaml(text, "f", path, value).value_or("refused");
}

std::string problem_with(const std::string& text) {
  return error_of([&] { read_yaml(text, "f"); });
}

}  // namespace

TEST_CASE("YAML scalars get their types, unless quoted") {
  CHECK(read_yaml("[Yes, OFF, 'yes', 12, -0.5, 1e5x, ~, 1.2.3, '7', y]", "f").dump() ==
        R"([true,false,"yes",12,-0.5,"1e5x",null,"1.2.3","7","y"])");
  CHECK(read_yaml("\xEF\xBB\xBF# nothing\r\n", "f").is_null());
  CHECK(read_yaml("---\na: 1\n---\n", "f").dump() == R"({"a":1})");
  CHECK(read_yaml("a: &x {m: 1, n: 2}\nb: {n: 3, <<: *x}", "f")["b"].dump() == R"({"m":1,"n":3})");
}

TEST_CASE("bad YAML is refused with its line") {
  CHECK(contains(problem_with("a: 1\nb: [\n"), "f:3: not valid YAML"));
  CHECK(contains(problem_with("a: 1\nb: \xE9t\n"), "f:2: not valid YAML"));
  CHECK(contains(problem_with("a: 1\na: 2"), "f:2: the key 'a' is already in line 1"));
  CHECK(contains(problem_with("a: 1\n---\nb: 2"), "f:3: a second document"));
  CHECK(contains(problem_with("a: &a [*a]"), "alias without an anchor"));
  CHECK(contains(problem_with(std::string(100000, '[')), "nested too deeply"));
}

TEST_CASE("slips that yaml-cpp would let pass are refused") {
  CHECK(contains(problem_with("a: 1\nb: 'x\nc: 2\n"), "f:2: not valid YAML: a quote"));
  CHECK(contains(problem_with("a: 1\ndeny [Bash]"), "f:2: not valid YAML: a key without ':'"));
  CHECK(contains(problem_with(std::string("a: x\0n", 6)), "f:1: not valid YAML: a control"));
  CHECK(contains(problem_with(","), "f:1: not valid YAML"));
}

TEST_CASE("valid YAML that yaml-cpp would misread keeps its value") {
  CHECK(read_yaml("[Read(a?.txt), ls ? x]", "f").dump() == R"json(["Read(a?.txt)","ls ? x"])json");
  CHECK(read_yaml(R"("\N\_é")", "f") == "\u0085\u00A0é");
  CHECK(read_yaml("a:\nnull: 1\rb: 'null'", "f").dump() == R"({"a":null,"b":"null","null":1})");
  CHECK(read_yaml(std::string("\xFF\xFEk\0:\0 \0\xE9\0", 10), "f")["k"] == "é");
}

TEST_CASE("an edit that would change the name of an empty member is refused") {
  // NEL ends a line, so `c` is at the top level.
  const std::string text = "# nx: \na:\n  <<: \r\n\n  b: |\n     \u0085c:\n    u <\\u0<:";
  CHECK_FALSE(edit_yaml(text, "f", {"a"}, std::nullopt));
}

TEST_CASE("an edit of YAML keeps all other lines") {
  CHECK(edited("", {"a", "b"}, 1) == "a:\n  b: 1\n");
  CHECK(edited("# only", {"a"}, "no") == "# only\na: \"no\"\n");
  CHECK(edited("é: ü # c\nb: 1 # d\n", {"b"}, "x") == "é: ü # c\nb: x # d\n");
  CHECK(edited("a:\n    x: 1 # c\n\n# d\nb: 2", {"a", "y"}, 2) ==
        "a:\n    x: 1 # c\n    \"y\": 2\n\n# d\nb: 2");
  CHECK(edited("a: # c\nb: 2\n", {"a", "m"}, 2) == "a:\n  m: 2 # c\nb: 2\n");
  CHECK(edited("\xEF\xBB\xBFk: 1\r\nl: 2\r\n", {"m"}, 3) == "\xEF\xBB\xBFk: 1\r\nl: 2\r\nm: 3\r\n");
  CHECK(edited("a: |\n  text\n\nb: 2\n", {"a"}, 1) == "a: 1\n\nb: 2\n");
  CHECK(edited("a: {m: 1} # c\n", {"a", "k"}, 2) == "a: {m: 1, \"k\":2} # c\n");
}

TEST_CASE("an edit of YAML adds to a list in place") {
  const Json both = Json::array({"a", "b"});
  CHECK(edited("s:\n  # c\n  - a # d\nt: 1\n", {"s"}, both) ==
        "s:\n  # c\n  - a # d\n  - b\nt: 1\n");
  CHECK(edited("s:\n- a\n", {"s"}, both) == "s:\n- a\n- b\n");
  CHECK(edited("s: [a] # c\n", {"s"}, both) == "s: [a, \"b\"] # c\n");
  CHECK(edited("s: a\n", {"s"}, both) == "s:\n- a\n- b\n");
}

TEST_CASE("an edit of YAML removes a member, but never changes another") {
  CHECK(edited("# c\na:\n  k: 1\nb: 2\n", {"a", "k"}, std::nullopt) == "# c\na:\nb: 2\n");
  CHECK(edited("a: {k: 1, m: 2}\n", {"a", "k"}, std::nullopt) == "a: { m: 2}\n");
  CHECK(edited("a: 1\n", {"b", "k"}, std::nullopt) == "a: 1\n");
  CHECK(edited("a: &x {k: 1}\nb: *x\n", {"a", "k"}, 2) == "refused");
  CHECK(edited("a: &x 1\nb: *x\n", {"a"}, std::nullopt) == "refused");
}

TEST_CASE("base64 reads with and without padding, and bad digits give nothing") {
  CHECK(to_base64("ab") == "YWI=");
  CHECK(from_base64("YWI=") == "ab");
  CHECK(from_base64("YWI") == "ab");
  CHECK(from_base64("Y!WI").empty());
}

TEST_CASE("SHA-256 of the standard's example") {
  CHECK(sha256_hex("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}
