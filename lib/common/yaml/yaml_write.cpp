// yaml-cpp lays a document out. We choose each scalar's style, since it knows nothing of types.
#include <utf8.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/yaml/yaml.h"

namespace raider {
namespace {

/// YAML allows a longer key only behind a "?".
constexpr std::size_t max_simple_key = 128;

/// Errs on the safe side: all numbers, dates and signs start with something else than a letter.
bool reads_as_string(std::string_view text) {
  static const std::vector<std::string> words = split("y n yes no on off true false null", ' ');
  if (text.empty() || (std::isalpha(static_cast<unsigned char>(text[0])) == 0 && text[0] != '/'))
    return false;
  return text.size() > 5 || !is_among(lower_case(text), words);
}

/// Spells a number, a flag, null, [] or {}. YAML 1.1 takes 1e+21 for a string, but 1.0e+21 for a
/// number.
std::string spelling_of(const Json& value) {
  std::string text = value.dump();
  const std::size_t exponent = text.find('e');
  if (value.is_number() && exponent != std::string::npos && !contains(text, "."))
    text.insert(exponent, ".0");
  return text;
}

/// NEL, LS and PS end a line in YAML 1.1 only. yaml-cpp would write these and DEL raw, and
/// replace the noncharacters.
bool needs_escape(char32_t c) {
  return (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0) || c == 0x2028 ||
         c == 0x2029 || c == 0xFEFF || (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFEU) == 0xFFFE;
}

/// Gives JSON's spelling, which is YAML's too, or nothing if yaml-cpp can spell the text.
std::string escaped(const std::string& text) {
  if (std::ranges::none_of(utf8::utf8to32(text), needs_escape)) return "";
  std::string spelling;
  for (const char32_t c : utf8::utf8to32(Json(text).dump()))
    if (needs_escape(c))
      spelling += fmt::format("\\U{:08X}", static_cast<std::uint32_t>(c));
    else
      utf8::append(c, spelling);
  return spelling;
}

/// Gives the text as a block, if it has lines that fit one. yaml-cpp's blocks lack the "|-".
std::string block(std::string_view text, std::size_t depth) {
  if (!contains(text, "\n") || contains(" \t\n", text.substr(0, 1)) || contains(text, " \n") ||
      text.ends_with(' ') || text.ends_with("\n\n"))
    return "";
  std::string spelling = text.ends_with('\n') ? "|\n" : "|-\n";
  for (const char c : text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0))) {
    if (spelling.back() == '\n' && c != '\n')
      spelling.append(2 * std::max<std::size_t>(depth, 1), ' ');
    spelling += c;
  }
  return spelling;
}

/// This is the emitter's one way to place a scalar without quoting it.
void write_verbatim(YAML::Emitter& out, const std::string& spelling) {
  out.WriteIntegralType<const std::string&>(spelling);
}

void write_text(YAML::Emitter& out, const std::string& text,
                std::optional<std::size_t> block_depth) {
  std::string spelling = escaped(text);
  if (spelling.empty() && block_depth) spelling = block(text, *block_depth);
  if (!spelling.empty()) return write_verbatim(out, spelling);
  out << (reads_as_string(text) ? YAML::Auto : YAML::DoubleQuoted) << text;
}

void write(YAML::Emitter& out, const Json& value, std::size_t depth) {
  if (value.is_string()) return write_text(out, value.text(), depth);
  if (value.empty()) return write_verbatim(out, spelling_of(value));
  out << (value.is_object() ? YAML::BeginMap : YAML::BeginSeq);
  for (const auto& [key, member] : value.members()) {
    if (key.size() > max_simple_key) out << YAML::LongKey;
    write_text(out, key, std::nullopt);
    write(out, member, depth + 1);
  }
  for (const Json& item : value.items()) write(out, item, depth + 1);
  out << (value.is_object() ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

std::string to_yaml(const Json& value) try {
  YAML::Emitter out;
  write(out, value, 0);
  if (!out.good()) throw Error("cannot write YAML: {}", out.GetLastError());
  return fmt::format("---\n{}\n", std::string_view(out.c_str(), out.size()));
} catch (const utf8::exception&) {
  throw Error("cannot write YAML: a string is not UTF-8");
}

}  // namespace raider
