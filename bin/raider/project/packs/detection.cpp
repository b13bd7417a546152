#include "project/packs/detection.h"

#include <fcntl.h>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/text/text.h"
#include "project/context/reader.h"
#include "project/packs/file_search.h"

namespace raider {
namespace {

constexpr std::size_t max_content = 64 * KiB;

std::string checked_glob(const Json& value) {
  const std::string& glob = value.text();
  if (glob.starts_with('/') || is_among("..", split(glob, '/')))
    throw Error("the glob '{}' leaves the root", glob);
  return glob;
}

}  // namespace

DetectionRule::Condition::Condition(const Json& keys)
    : file(checked_glob(keys["file"])), directory(checked_glob(keys["dir"])) {
  for (const auto& [key, value] : keys.members()) {
    if (!is_among(key, {"file", "dir", "contains", "matches"}))
      throw Error("unknown key '{}'\nhint: a condition takes file, dir, contains and matches", key);
    const std::string text = value.is_number() && key == "contains" ? value.dump() : value.text();
    if (text.empty()) throw Error("'{}' needs a text", key);
    if (key == "contains") literal = text;
    if (key == "matches") pattern = Regex(text, {.line_anchors = true});
  }
  if (file.empty() && directory.empty()) throw Error("a condition needs 'file' or 'dir'");
  if (file.empty() && (pattern || !literal.empty()))
    throw Error("'contains' and 'matches' need 'file'");
}

bool DetectionRule::Condition::accepts_content(const std::string& path, bool& hit_limit) const {
  if (!pattern && literal.empty()) return true;
  const Fd fd(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!fd) return false;
  std::string start(max_content, '\0');
  start.resize(read_some(fd.get(), start));
  const std::string text = with_plain_lines(start);
  if (contains(text, literal) && (!pattern || pattern->occurs_in(text))) return true;
  if (start.size() == max_content) hit_limit = true;
  return false;
}

std::optional<std::string> DetectionRule::Condition::find(const std::string& root,
                                                          bool& hit_limit) const {
  FileSearch search(root);
  std::optional<std::string> found;
  if (!directory.empty()) found = search.first(directory, is_directory);
  if (!file.empty() && (directory.empty() || found))
    found = search.first(file, [&](const std::string& path) {
      return is_regular_file(path) && accepts_content(path, hit_limit);
    });
  if (!found && search.hit_limit()) hit_limit = true;
  return found;
}

DetectionRule::DetectionRule(const Json& rule, const std::string& subject) {
  try {
    if (!rule.is_object()) throw Error("it must be a map of must, must_not and may");
    for (const auto& [key, conditions] : rule.members()) {
      if (!is_among(key, {"must", "must_not", "may"}))
        throw Error("unknown key '{}'\nhint: a rule takes must, must_not and may", key);
      if (!conditions.is_array() && !conditions.is_null())
        throw Error("'{}' must be a list of conditions", key);
      auto& optional_or_not = key == "may" ? may_ : must_not_;
      for (const Json& condition : conditions.items())
        (key == "must" ? must_ : optional_or_not).emplace_back(condition);
    }
  } catch (const Error& error) {
    throw ConfigError("invalid detection rule {}: {}", subject, error.what());
  }
}

Detection DetectionRule::judge(const std::string& root, bool& hit_limit) const {
  if (must_.empty() && must_not_.empty() && may_.empty()) return {false, "the rule is empty"};
  std::string reason = "nothing speaks against it";
  for (const Condition& condition : must_) {
    const std::optional<std::string> found = condition.find(root, hit_limit);
    if (!found) return {false, fmt::format("no match for '{}'", condition.subject())};
    reason = fmt::format("found '{}'", *found);
  }
  for (const Condition& condition : must_not_)
    if (const std::optional<std::string> found = condition.find(root, hit_limit))
      return {false, fmt::format("'{}' rules it out", *found)};
  for (const Condition& condition : may_)
    if (const std::optional<std::string> found = condition.find(root, hit_limit))
      return {true, fmt::format("found '{}'", *found)};
  if (!may_.empty()) return {false, "none of its files is here"};
  return {true, reason};
}

Detection DetectionRule::test(const std::string& root) const {
  bool hit_limit = false;
  Detection detection = judge(root, hit_limit);
  if (hit_limit) detection.reason += "; the search stopped at a limit";
  return detection;
}

}  // namespace raider
