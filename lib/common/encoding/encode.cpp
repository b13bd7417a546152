#include "common/encoding/encode.h"

#include <nlohmann/json.hpp>

#include "common/encoding/yaml.h"

namespace raider {

std::string encode_document(const Json& value, Encoding encoding) {
  if (encoding == Encoding::json) return value.pretty() + '\n';
  // By way of JSON text, which has one spelling for broken UTF-8 and for infinity.
  return encode_event(Json::parse(value.dump()), encoding);
}

std::string encode_event(const Json& value, Encoding encoding) {
  if (encoding == Encoding::json) return value.dump() + '\n';
  if (encoding == Encoding::yaml) return to_yaml(value);
  std::string bytes;
  nlohmann::json::to_msgpack(value.native(), bytes);
  return bytes;
}

}  // namespace raider
