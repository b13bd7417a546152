#include "common/json/json_scan.h"

#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/reader.h>

#include <charconv>

#include "common/json/json.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// The library reads 16 bytes at a time.
constexpr std::size_t padding = 16;

/// No JSON text has these, but the library ends at a NUL and lets the others pass in a string.
bool has_stray_control(std::string_view text) {
  unsigned char found = 0;
  for (const char byte : text)
    found |= static_cast<unsigned char>(byte == 0) |
             static_cast<unsigned char>(static_cast<unsigned char>(byte - 0x1A) < 6);
  return found != 0;
}

// NOLINTBEGIN(readability-identifier-naming): the library's names
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  explicit Handler(JsonVisitor& visitor) : visitor_(visitor) {}

  bool Null() { return take(nullptr); }
  bool Bool(bool value) { return take(value); }
  bool StartObject() { return open(true); }
  bool StartArray() { return open(false); }
  bool EndObject(unsigned /*size*/) { return close(); }
  bool EndArray(unsigned /*size*/) { return close(); }

  // Checked once unescaped, which also catches half a surrogate pair.
  bool String(const char* start, unsigned size, bool /*copy*/) {
    return is_utf8({start, size}) && take(std::string_view(start, size));
  }
  bool Key(const char* start, unsigned size, bool /*copy*/) {
    visitor_.key({start, size});
    return is_utf8({start, size});
  }

  // The library's own conversion is not exact.
  bool RawNumber(const char* start, unsigned size, bool /*copy*/) {
    const std::string_view text(start, size);
    const bool is_whole =
        *start == '-' ? take_as<std::int64_t>(text) : take_as<std::uint64_t>(text);
    return is_whole || take_as<double>(text);
  }

 private:
  template <class Number>
  bool take_as(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && end == text.end() && take(value);
  }
  bool take(const JsonScalar& value) {
    visitor_.scalar(value);
    return true;
  }
  bool open(bool is_object) {
    visitor_.open(is_object);
    return ++depth_ <= Json::max_depth;
  }
  bool close() {
    visitor_.close();
    --depth_;
    return true;
  }

  JsonVisitor& visitor_;
  int depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

bool scan_json(std::string_view text, std::string& scratch, JsonVisitor& visitor) {
  if (has_stray_control(text)) return false;
  scratch.reserve(text.size() + padding);
  scratch.assign(text).append(padding, '\0');
  rapidjson::InsituStringStream stream(scratch.data());
  Handler handler(visitor);
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  return !rapidjson::Reader().Parse<flags>(stream, handler).IsError();
}

}  // namespace raider
