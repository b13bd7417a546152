#include "claims.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

/// More are the text of a script, and each costs a comparison with every changed file.
constexpr std::size_t max_globs = 100;

}  // namespace

void Claims::add(const Json& claim) {
  if (claim.has("path")) paths_.insert(claim["path"].text());
  for (const std::string& word : claim["words"].strings())
    if (words_.insert(word).second && contains(word, "*") && globs_.size() < max_globs &&
        word.find_first_not_of("*.") != std::string::npos)
      globs_.push_back(word);
}

Json Claims::of_command(std::string_view command) {
  std::set<std::string> names;
  const auto add = [&](std::string_view path) {
    while (path.ends_with('/')) path.remove_suffix(1);
    if (const std::string_view name = name_of(path); name.size() < 256) names.emplace(name);
  };
  // Whole words for names with spaces, and pieces for redirections and for names within scripts.
  for (const std::string& word : split_arguments(command)) add(word);
  std::string text(command);
  std::ranges::replace_if(
      text, [](char c) { return contains("\t\n;|&(){}<>'\"`=,:", std::string_view(&c, 1)); }, ' ');
  for (const std::string& piece : split(text, ' ')) add(piece);
  return Json::object({{"words", std::vector(names.begin(), names.end())}});
}

Tie Claims::tie_of(const std::string& path, const Changes& changes) const {
  if (paths_.contains(path)) return Tie::tool;
  for (std::string step = path; changes.after.contains(step); step = parent_of(step))
    if (mentions(name_of(step))) return Tie::command;
  return Tie::time;
}

bool Claims::mentions(std::string_view name) const {
  const std::string text(name);
  return words_.contains(text) || std::ranges::any_of(globs_, [&](const std::string& glob) {
           return ::fnmatch(glob.c_str(), text.c_str(), 0) == 0;
         });
}

}  // namespace raider
