#include "page.h"

#include <iconv.h>

#include <cstdint>
#include <memory>

#include "common/os/error.h"
#include "html.h"
#include "markdown.h"

namespace raider {
namespace {

/// Of a Content-Type, in lower case.
std::string charset_in(std::string_view type) {
  const std::string text = lower_case(type);
  const std::size_t at = text.find("charset=");
  if (at == std::string::npos) return "";
  std::string name = text.substr(at + 8, text.find(';', at) - at - 8);
  std::erase_if(name, [](char c) { return c == '"' || c == '\'' || c == ' '; });
  return name;
}

std::string charset_in_meta(std::string_view html) {
  const auto named = [](HtmlNode node) {
    if (node.tag() != GUMBO_TAG_META) return std::string();
    return node.has("charset") ? lower_case(trim(node["charset"])) : charset_in(node["content"]);
  };
  const HtmlDocument start(html.substr(0, 4 * KiB));
  const auto meta = start.root().find([&](HtmlNode node) { return !named(node).empty(); });
  return meta ? named(*meta) : "";
}

/// On the web, these labels stand for their supersets.
std::string iconv_name(const std::string& charset) {
  if (is_among(charset, {"iso-8859-1", "latin1", "us-ascii"})) return "cp1252";
  if (is_among(charset, {"euc-kr", "ks_c_5601-1987"})) return "cp949";
  if (is_among(charset, {"shift_jis", "x-sjis"})) return "cp932";
  return charset == "gb2312" ? "gb18030" : charset;
}

std::string decode(std::string bytes, const std::string& charset) {
  if (charset.empty() || charset == "utf-8") return to_utf8(std::move(bytes));
  iconv_t handle = ::iconv_open("UTF-8", iconv_name(charset).c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return to_utf8(std::move(bytes));
  const std::unique_ptr<void, int (*)(iconv_t)> owner(handle, ::iconv_close);
  std::string text(bytes.size() * 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  // A byte that the charset lacks is skipped.
  while (::iconv(handle, &in, &left, &out, &room) == SIZE_MAX && errno == EILSEQ && left > 0)
    ++in, --left;
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string page_text(const Fetched& page, bool keeps_html) {
  const std::string& body = page.response.body;
  const std::string type = lower_case(page.response.header("content-type"));
  const bool is_html = type.starts_with("text/html") || type.starts_with("application/xhtml");
  std::string charset = charset_in(type);
  if (charset.empty() && is_html) charset = charset_in_meta(body);
  std::string text(without_bom(decode(body, charset)));
  if (type.starts_with("application/pdf") || (!is_html && text.find('\0') != std::string::npos))
    throw Error("it is no text ({}, {}{})\nhint: download it with a command, then use read_file",
                one_line(type, 80), page.end == Fetched::End::too_large ? "over " : "",
                size_text(body.size()));
  if (!is_html || keeps_html) return text;
  try {
    return html_to_markdown(text, page.url.text);
  } catch (const Error& error) {
    throw Error("{}\nhint: as_html gives its source", error.what());
  }
}

}  // namespace raider
