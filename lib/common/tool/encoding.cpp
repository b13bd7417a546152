#include "common/tool/encoding.h"

#include <utf8.h>

#include <iterator>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {

Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16le;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16be;
  return without_bom(bytes).size() < bytes.size() ? Encoding::utf8 : Encoding::unmarked;
}

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::utf16le || encoding == Encoding::utf16be;
}

bool is_binary(std::string_view text) {
  constexpr std::size_t sniffed_size = 8192;
  return text.substr(0, sniffed_size).find('\0') != std::string_view::npos;
}

std::string decode(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  if (!is_utf16(encoding)) return std::string(without_bom(bytes));
  if (bytes.size() % 2 != 0) throw Error("the file starts as UTF-16 but has an odd size");
  const std::size_t high = encoding == Encoding::utf16le ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  units.reserve(bytes.size() / 2);
  for (std::size_t at = 2; at < bytes.size(); at += 2)
    units += static_cast<char16_t>((byte(at + high) * 256) + byte(at + 1 - high));
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    throw Error("the file starts as UTF-16 but is not");
  }
  return text;
}

std::string encode(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::unmarked) return std::string(text);
  std::string marked = fmt::format("\xEF\xBB\xBF{}", text);
  if (encoding == Encoding::utf8) return marked;
  std::u16string units;
  utf8::utf8to16(marked.begin(), marked.end(), std::back_inserter(units));
  std::string bytes;
  bytes.reserve(2 * units.size());
  for (const char16_t unit : units) {
    const auto high = static_cast<char>(unit / 256);
    const auto low = static_cast<char>(unit % 256);
    bytes += encoding == Encoding::utf16le ? low : high;
    bytes += encoding == Encoding::utf16le ? high : low;
  }
  return bytes;
}

}  // namespace raider
