#include "common/encoding/encode.h"

#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/raider/install.h"

namespace raider {

std::string encode_document(const Json& value, Encoding encoding) {
  return encoding == Encoding::json ? value.pretty() + '\n' : encode_event(value, encoding);
}

std::string encode_event(const Json& value, Encoding encoding) {
  if (encoding == Encoding::json) return value.dump() + '\n';
  Captured encoded =
      capture({.argv = {find_program("raider-encode"), "--value", Format{encoding}.flag()}},
              value.dump(), {.seconds = 3600, .bytes = SIZE_MAX});
  if (!encoded.ok()) throw Error("raider-encode {}", encoded.problem());
  return std::move(encoded.out);
}

}  // namespace raider
