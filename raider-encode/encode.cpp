#include "encode.h"

#include <unistd.h>

#include <bit>
#include <msgpack/pack.hpp>
#include <msgpack/sbuffer.hpp>
#include <nlohmann/json.hpp>

#include "common/text/terminal_text.h"
#include "common/yaml/yaml.h"

namespace raider {
namespace {

void pack_text(msgpack::packer<msgpack::sbuffer>& packer, const std::string& text) {
  const auto size = static_cast<std::uint32_t>(text.size());
  packer.pack_str(size).pack_str_body(text.data(), size);
}

void pack(msgpack::sbuffer& bytes, const nlohmann::json& value) {
  msgpack::packer packer(bytes);
  const auto size = static_cast<std::uint32_t>(value.size());
  if (value.is_structured()) {
    value.is_object() ? packer.pack_map(size) : packer.pack_array(size);
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (value.is_object()) pack_text(packer, item.key());
      pack(bytes, *item);
    }
  } else if (value.is_string()) {
    pack_text(packer, value.get_ref<const std::string&>());
  } else if (value.is_number_float()) {
    // pack_double turns 1.0 into an integer. A float 64 is a uint 64 with another first byte.
    packer.pack_fix_uint64(std::bit_cast<std::uint64_t>(value.get<double>()));
    bytes.data()[bytes.size() - 9] = '\xCB';
  } else if (value.is_number()) {
    value.is_number_unsigned() ? packer.pack_uint64(value) : packer.pack_int64(value);
  } else if (value.is_boolean()) {
    value.get<bool>() ? packer.pack_true() : packer.pack_false();
  } else {
    packer.pack_nil();
  }
}

}  // namespace

std::string encode(const Json& value, Format format) {
  if (format.encoding == Encoding::json)
    return escaped_on_terminal(STDOUT_FILENO,
                               (format.is_stream ? value.dump() : value.pretty()) + '\n');
  // By way of JSON text, which has one spelling for broken UTF-8 and for infinity.
  const Json clean = format.is_stream ? value : Json::parse(value.dump());
  if (format.encoding == Encoding::yaml) return escaped_on_terminal(STDOUT_FILENO, to_yaml(clean));
  msgpack::sbuffer bytes;
  pack(bytes, clean.native());
  return {bytes.data(), bytes.size()};
}

}  // namespace raider
