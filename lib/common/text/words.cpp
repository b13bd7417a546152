#include "common/text/words.h"

#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "common/text/text.h"

namespace raider {

std::optional<bool> parse_flag(std::string_view word) {
  const std::string lower = lower_case(trim(word));
  if (is_among(lower, {"true", "yes", "on", "y", "1"})) return true;
  if (is_among(lower, {"false", "no", "off", "n", "0", ""})) return false;
  return std::nullopt;
}

std::string shell_quote(std::string_view word) {
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    const std::string_view next = text.substr(at + 1, 1);
    if (c == '\\' && !next.empty() && (quote == 0 || (quote == '"' && contains("\"\\$`", next))))
      words.back() += text[++at];
    else if (quote == 0 ? c == '"' || c == '\'' : c == quote)
      quote = quote == 0 ? c : '\0';
    else
      words.back() += c;
  }
  if (quote == 0) return words;
  return split(replace_all(replace_all(text, "\n", " "), "\t", " "), ' ');
}

std::string_view slash_word(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t\r\n"));
  return word.size() > 1 && word.rfind('/') == 0 ? word : "";
}

std::string percent_encode(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = std::isalnum(byte) != 0 || contains("-._~", {&c, 1});
    escaped += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return escaped;
}

UrlOrigin UrlOrigin::of(std::string_view url) {
  const std::size_t slashes = url.find("://");
  if (slashes == std::string_view::npos) return {};
  const std::string_view rest = url.substr(slashes + 3);
  std::string host = lower_case(rest.substr(0, rest.find_first_of("/?#")));
  if (host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != std::string::npos)
    host.clear();
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string::npos && host[colon] == ':') host.resize(colon);
  return {lower_case(url.substr(0, slashes)), host};
}

}  // namespace raider
