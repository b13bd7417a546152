#include "common/tool/missing_path.h"

#include <algorithm>
#include <deque>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_entries = 20'000;
constexpr std::size_t max_guesses = 3;

std::string_view stem_of(std::string_view name) { return name.substr(0, name.find('.', 1)); }

std::size_t common_end(std::string_view a, std::string_view b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

/// At most two characters in a row differ.
bool is_typo_of(std::string_view a, std::string_view b) {
  const std::size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
  const std::size_t same = start + common_end(a.substr(start), b.substr(start));
  return same > 4 && std::max(a.size(), b.size()) - same <= 2;
}

/// 0 if they are not alike. Both paths are in lower case.
std::size_t likeness(const std::string& wanted, const std::string& path) {
  const std::string_view name = name_of(path);
  if (name == name_of(wanted)) return 2 + common_end(wanted, path);
  if (stem_of(name) != stem_of(name_of(wanted)) && !is_typo_of(name, name_of(wanted))) return 0;
  return parent_of(path) == parent_of(wanted) ? 2 : 1;
}

bool is_worth_entering(std::string_view name) {
  return !name.starts_with('.') && name != "node_modules" && name != "__pycache__";
}

std::vector<std::string> guesses_for(const std::string& missing, const std::string& root) {
  const std::string wanted = lower_case(missing);
  std::deque<std::string> directories{root};
  // In a large tree the walk may end before it gets there.
  if (is_within(parent_of(missing), root)) directories.push_front(parent_of(missing));
  std::size_t best = 1;
  std::vector<std::string> guesses;
  for (std::size_t seen = 0; !directories.empty() && seen < max_entries; directories.pop_front()) {
    const auto entries = entries_of(directories.front()).value_or(std::vector<DirectoryEntry>());
    seen += entries.size();
    for (const auto& [name, type] : entries) {
      const std::string path = join_path(directories.front(), name);
      if (type == DT_DIR && is_worth_entering(name)) directories.push_back(path);
      const std::size_t score = likeness(wanted, lower_case(path));
      if (score > best) guesses.clear();
      best = std::max(best, score);
      if (score == best) guesses.push_back(fmt::format("'{}'", relative_to(path, root)));
    }
  }
  std::ranges::sort(guesses);
  guesses.erase(std::ranges::unique(guesses).begin(), guesses.end());
  guesses.resize(std::min(guesses.size(), max_guesses));
  return guesses;
}

}  // namespace

void throw_missing(const std::string& path, const std::string& root) {
  const std::vector<std::string> guesses = guesses_for(path, root);
  if (guesses.empty())
    throw Error("'{}' does not exist\nhint: relative paths start at '{}'", path, root);
  throw Error("'{}' does not exist\nhint: did you mean {}?", path, join(guesses, " or "));
}

}  // namespace raider
