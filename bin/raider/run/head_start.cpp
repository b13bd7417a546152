#include "run/head_start.h"

#include <sys/stat.h>

#include <set>

#include "common/os/paths.h"
#include "run/tool_requests.h"

namespace raider {
namespace {

constexpr std::size_t max_words = 200;
/// Of all the files together.
constexpr std::size_t max_size = 3000;
constexpr std::size_t max_listing_size = 400;

std::optional<std::string> look_at(Conversation& c, std::string_view role,
                                   const std::string& path) {
  const Tool* tool = with_role(c.tools.all(), role);
  if (tool == nullptr) return std::nullopt;
  ToolInvocation invocation = c.invocation("look", *tool, Json::object({{"path", path}}));
  // Without state it counts as no read, so that write_file still refuses a careless rewrite.
  invocation.environment.set("RAIDER_STATE_DIR", nullptr);
  if (!c.gate.allows_unasked(invocation)) return std::nullopt;
  const ToolResult result = call_quietly(c, invocation);
  return result.ok() && result.images.empty() ? std::optional(result.content) : std::nullopt;
}

/// A small model would copy the numbers into its edits.
std::string without_line_numbers(const std::string& text) {
  std::string bare;
  for (const std::string& line : split(text, '\n')) {
    const std::size_t tab = line.find('\t');
    bare.append(line, parse_integer(line.substr(0, tab)) ? tab + 1 : 0) += '\n';
  }
  return bare.erase(bare.find_last_not_of('\n') + 1);
}

std::vector<std::string> words_of(std::string_view prompt) {
  constexpr std::string_view marks = "\"'`()<>[],;:!?";
  std::vector<std::string> words = split(one_line(prompt, 20 * max_words), ' ');
  words.resize(std::min(words.size(), max_words));
  for (std::string& word : words) {
    word.erase(word.find_last_not_of(std::string(marks) + '.') + 1);
    word.erase(0, word.find_first_not_of(marks));
  }
  return words;
}

}  // namespace

std::string head_start(Conversation& c, std::string_view prompt, bool with_listing) {
  // A hook may guard the files, and is asked only about the model's own calls.
  if (c.hooks.has("PreToolUse")) return "";
  std::vector<std::string> parts;
  if (const auto names = with_listing ? look_at(c, "list_folder", ".") : std::nullopt) {
    std::vector<std::string> shown = split(*names, '\n');
    std::erase_if(shown, [](const auto& name) { return name == ".git/" || name == ".raider/"; });
    if (!shown.empty())
      parts.push_back("Files here: " + one_line(join(shown, ", "), max_listing_size));
  }
  std::set<std::string> paths;
  std::size_t size = 0;
  for (const std::string& word : words_of(prompt)) {
    const std::string path = normal_path(join_path(c.gate.root(), word));
    struct stat status{};
    if (!is_within(path, c.gate.root()) || ::stat(path.c_str(), &status) != 0 ||
        !S_ISREG(status.st_mode) || size + status.st_size > max_size || !paths.insert(path).second)
      continue;
    const auto text = look_at(c, "show_file", word);
    if (!text) continue;
    size += status.st_size;
    parts.push_back(fmt::format("{} holds:\n```\n{}\n```", word, without_line_numbers(*text)));
  }
  return join(parts, "\n\n");
}

}  // namespace raider
