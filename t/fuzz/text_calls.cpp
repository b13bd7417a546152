// The text of a reply, which may hold calls as markup.
#include "text_calls.h"

#include "common/text/text.h"
#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  static const std::vector<Tool> tools{
      {.name = Quoted("f"), .parameters = R"({"properties":{"n":{"type":"integer"}}})"}};
  const TextCalls found = find_text_calls(input, tools);
  require(contains(input, found.prose), "the prose is a part of the text");
  require(!found.is_cut || !found.are_well_formed(), "a call without an end never runs");
  if (!contains(input, "`"))
    require(find_text_calls("See:\n```\n" + std::string(input) + "\n```", tools).calls.empty(),
            "code is no call");
}

}  // namespace raider
