#include "markdown.h"

#include <algorithm>
#include <random>

#include "common/os/error.h"
#include "common/text/text.h"
#include "unit.h"

using namespace raider;

namespace {

std::string md(std::string_view html) { return html_to_markdown(html, "https://a.example/b/c"); }

std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("white space collapses, and marks hug their words") {
  CHECK(md("<p>a\n  <b> b </b>c<i></i> &lt;d&gt;<br>e<p>f_g") == "a **b** c <d>\ne\n\nf_g");
  CHECK(md("<b>a<p>b</p></b>") == "**a**\n\n**b**");
  CHECK(md("<code>a`b</code> <code>c</code>") == "`` a`b `` `c`");
}

TEST_CASE("what a reader does not see is left out") {
  CHECK(md("<style>a</style><p>b<script>c</script><!--d--><svg><text>e</text></svg>"
           "<template>f</template><noscript>g</noscript>") == "b");
}

TEST_CASE("links are absolute, and useless ones are only their text") {
  CHECK(md("<a href=../d>x</a> <a href=#top>y</a> <a href='javascript:f()'>z</a><a href=e></a>") ==
        "[x](https://a.example/d) y z");
  CHECK(md("<base href=/r/><img alt=cat src=c.png><img src=d.png>") ==
        "![cat](https://a.example/r/c.png)");
}

TEST_CASE("lists and quotes nest") {
  CHECK(md("a<ol start=3><li><p>b<ul><li>c<li>d</ul><li>e</ol>f") ==
        "a\n\n3. b\n\n   - c\n   - d\n4. e\n\nf");
  CHECK(md("a<blockquote><p>b<p>c</blockquote>d") == "a\n\n> b\n>\n> c\n\nd");
}

TEST_CASE("a code block keeps every space, inside a fence that it cannot close") {
  CHECK(md("<pre><code class='x language-py'>if a:\n\n  <b>b</b> ```\n</code></pre>") ==
        "````py\nif a:\n\n  b ```\n````");
}

TEST_CASE("variants and lines of an example stay apart, without its button") {
  CHECK(md("<pre><code>a</code><code><div>b</div><div>c</div></code><button>copy</button></pre>") ==
        "```\na\nb\nc\n```");
}

TEST_CASE("a table of data has columns; one for layout has none") {
  CHECK(md("<table><tr><th colspan=2>a<tr><td>b|c<td><p>d<p>e<td>f</table>") ==
        "| a |  |  |\n| --- | --- | --- |\n| b\\|c | d e | f |");
  CHECK(md("<table><tr><td><h1>a</h1><td>b<td>c</table>") == "# a\n\nb c");
}

TEST_CASE("the main part comes first, and the rest is kept") {
  CHECK(md("<nav>menu</nav><main>text</main><footer>end</footer>") == "text\n\n---\n\nmenu\n\nend");
  CHECK(md("<main>text</main>") == "text");
}

TEST_CASE("deep nesting keeps its text, and a blow-up is refused") {
  CHECK(md(repeated("<span>", 100'000) + "a") == "a");
  const std::string link = "<a href=" + repeated("x", 2000) + ">" + repeated("a<br>", 20'000);
  CHECK(contains(error_of([&] { md(link); }), "more than 16 MiB"));
}

TEST_CASE("no soup of tags loses a word") {
  const auto tags =
      split("p b a li ol ul table tr td th caption pre code h2 blockquote main br div", ' ');
  std::mt19937 random(5);
  for (int round = 0; round < 2000; ++round) {
    std::string html;
    for (int piece = 0; piece < 12; ++piece)
      html += fmt::format("<{}{}>@", random() % 4 == 0 ? "/" : "", tags[random() % tags.size()]);
    INFO(html);
    REQUIRE(std::ranges::count(md(html), '@') == 12);
  }
}
