#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// Reads true, yes, on, y and 1, or false, no, off, n, 0 and nothing, in any case. Any other word
/// gives no value.
std::optional<bool> parse_flag(std::string_view word);

/// Puts a word in single quotes, so that a shell reads it as it is.
std::string shell_quote(std::string_view word);

/// Cuts `text` into words as a shell would, or at white space if its quotes do not pair up. It
/// knows only quotes and backslashes; `parse_shell` reads whole commands.
std::vector<std::string> split_arguments(std::string_view text);

/// Returns the "/name" that starts a slash command, or nothing if the line is a prompt. A first
/// word with a second slash is a path, as in "/etc/hosts is wrong".
std::string_view slash_word(std::string_view line);

/// Escapes all but the unreserved characters of a URL.
std::string percent_encode(std::string_view text);

/// The start of a URL, in lower case, for programs that do not load libcurl.
struct UrlOrigin {
  std::string scheme;
  /// It has no port, and is empty if readers could disagree on it, as with a user name.
  std::string host;

  static UrlOrigin of(std::string_view url);
};

}  // namespace raider
