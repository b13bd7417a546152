// The arguments of a call, as a model wrote them.
#include "mend_json.h"

#include "common/json/json.h"
#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  const std::string mended = mend_json(input);
  const auto valid = Json::try_parse(input);
  if (!valid || !valid->is_object()) return;
  require(mended == input, "a valid object stays as it is");
  const std::string text = valid->dump();
  for (const std::size_t size : {text.size() / 3, text.size() / 2, text.size() - 1})
    require(!Json::try_parse(mend_json(text.substr(0, size))), "what was cut off stays broken");
}

}  // namespace raider
