// The file of a skill, command, rule or agent.
#include "project/context/front_matter.h"

#include "common/text/text.h"
#include "fuzz.h"
#include "project/skills/shell_lines.h"

namespace raider {

void fuzz(std::string_view input) {
  const std::string text = to_utf8(std::string(input));
  const FrontMatter file = FrontMatter::parse(text, "file");
  require(trim(text).ends_with(file.body), "the body is the end of the file");
  require(contains(text, "---") || file.body == trim(text), "a file without a head is all body");
  for (const auto& [key, value] : file.fields.members()) {
    require(is_utf8(file.text(key)), "a field is UTF-8");
    require(!value.is_flag() || file.flag(key, !value.flag()) == value.flag(), "a flag counts");
    for (const std::string& item : file.list(key, ", ")) require(is_utf8(item), "an item is UTF-8");
  }

  const char* covered = file.body.data();
  for (const SkillPart& part : split_at_shell_lines(file.body)) {
    if (part.text.empty()) continue;
    require(part.text.data() >= covered, "the parts do not overlap");
    require(!part.is_shell || contains(file.body, "!"), "a shell line is marked");
    covered = part.text.data() + part.text.size();
  }
}

}  // namespace raider
