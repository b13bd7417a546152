// Json from and to text. Every record of every run passes here several times.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "common/json/json.h"
#include "common/json/json_library.h"
#include "common/json/json_scan.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Native = nlohmann::json;

class Builder final : public JsonVisitor {
 public:
  explicit Builder(Native& root) : member_(&root) {}

  void open(bool is_object) override {
    Native& value = next();
    value = Native(is_object ? Native::value_t::object : Native::value_t::array);
    open_[++depth_] = &value;
  }
  void close() override { --depth_; }
  void key(std::string_view name) override {
    auto& members = open_[depth_]->get_ref<Native::object_t&>();
    member_ = &members.emplace_hint(members.end(), name, nullptr)->second;  // ours come sorted
  }
  void scalar(const JsonScalar& value) override {
    std::visit([this](auto plain) { next() = plain; }, value);
  }

 private:
  Native& next() {
    return depth_ > 0 && open_[depth_]->is_array() ? open_[depth_]->emplace_back() : *member_;
  }

  std::array<Native*, Json::max_depth + 2> open_;
  std::size_t depth_ = 0;
  Native* member_;
};

bool needs_escape(char byte) {
  return static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\';
}

/// How many bytes at the start need no escape.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t ones = ~std::uint64_t{0} / 255;
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    // A byte's top bit turns on where a subtraction borrows.
    const std::uint64_t borrows =
        (word - (ones * ' ')) | ((word ^ (ones * '"')) - ones) | ((word ^ (ones * '\\')) - ones);
    if ((borrows & ~word & (ones * 0x80)) != 0) break;
  }
  while (at < text.size() && !needs_escape(text[at])) ++at;
  return at;
}

void write_string(std::string_view text, std::string& out) {
  if (!is_utf8(text)) {
    out += library_dump(text, -1);
    return;
  }
  constexpr std::string_view named = "\n\"\\\t\r\b\f";
  out += '"';
  while (true) {
    const std::size_t plain = plain_length(text);
    out += text.substr(0, plain);
    if (plain == text.size()) break;
    out += '\\';
    if (const auto* place = std::ranges::find(named, text[plain]); place != named.end())
      out += "n\"\\trbf"[place - named.begin()];
    else
      out += fmt::format("u{:04x}", static_cast<int>(text[plain]));
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

void write_number(const Native& value, std::string& out) {
  std::array<char, 64> digits;
  char* const start = digits.data();
  char* end = start + digits.size();
  if (value.is_number_unsigned())
    end = std::to_chars(start, end, value.get<std::uint64_t>()).ptr;
  else if (value.is_number_integer())
    end = std::to_chars(start, end, value.get<std::int64_t>()).ptr;
  else if (std::isfinite(value.get<double>()))
    end = nlohmann::detail::to_chars(start, end, value.get<double>());
  else
    end = std::copy_n("null", 4, start);
  out.append(start, static_cast<std::size_t>(end - start));
}

void write_value(const Native& value, std::string& out) {
  if (value.is_string()) return write_string(value.get_ref<const std::string&>(), out);
  if (value.is_number()) return write_number(value, out);
  if (value.is_structured()) {
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (value.is_object()) {
        write_string(item.key(), out);
        out += ':';
      }
      write_value(*item, out);
      out += ',';
    }
    if (!value.empty()) out.pop_back();
    out += value.is_object() ? '}' : ']';
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else {
    out += "null";
  }
}

}  // namespace

Json Json::parse(std::string_view text) {
  Native value;
  Builder builder(value);
  std::string scratch;
  return from_native(scan_json(text, scratch, builder) ? std::move(value) : library_parse(text));
}

std::optional<Json> Json::try_parse(std::string_view text) {
  try {
    return parse(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string Json::dump() const {
  std::string text;
  if (native().is_structured()) text.reserve(255);
  write_value(native(), text);
  // Some readers of JSON Lines, such as Python's splitlines, end a line at these too.
  constexpr auto line_breaks = std::to_array<std::array<std::string_view, 2>>(
      {{"\u0085", "\\u0085"}, {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}});
  for (const auto& [character, escape] : line_breaks)
    if (contains(text, character)) text = replace_all(text, character, escape);
  return text;
}

std::string Json::pretty(int indent) const { return library_dump(native(), indent); }

}  // namespace raider
