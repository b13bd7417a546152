#include "common/encoding/encode.h"

#include <unistd.h>

#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/raider/install.h"
#include "common/text/terminal_text.h"

namespace raider {

std::string encode_document(const Json& value, Encoding encoding) {
  return encoding == Encoding::json ? escaped_on_terminal(STDOUT_FILENO, value.pretty() + '\n')
                                    : encode_event(value, encoding);
}

std::string encode_event(const Json& value, Encoding encoding) {
  if (encoding == Encoding::json) return escaped_on_terminal(STDOUT_FILENO, value.dump() + '\n');
  Captured encoded =
      capture({.argv = {find_program("raider-encode"), "--value", Format{encoding}.flag()}},
              value.dump(), {.seconds = 3600, .bytes = SIZE_MAX});
  if (!encoded.ok()) throw Error("raider-encode {}", encoded.problem());
  return escaped_on_terminal(STDOUT_FILENO, std::move(encoded.out));
}

}  // namespace raider
