#include "repository.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr std::size_t batch_size = 64 * MiB;

/// The output of `git cat-file --batch=%(objectsize)`, in which a missing object is one line.
void split_batch(std::string_view rest, const std::function<void(std::string_view)>& take) {
  for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
    const auto size = parse_integer(rest.substr(0, end));
    rest.remove_prefix(end + 1);
    if (!size) continue;
    const std::string_view content = rest.substr(0, static_cast<std::size_t>(*size));
    take(content);
    rest.remove_prefix(std::min(rest.size(), content.size() + 1));
  }
}

}  // namespace

Staged::Staged(std::string listing) : listing_(std::make_unique<std::string>(std::move(listing))) {
  constexpr std::size_t id_start = 7;  // MODE ID STAGE, a tab and the path
  for (std::string_view rest = *listing_; rest.size() > id_start;) {
    const std::string_view line = rest.substr(0, rest.find('\0'));
    files_.emplace_back(line.substr(line.find('\t') + 1),
                        line.substr(id_start, line.find(' ', id_start) - id_start));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
}

std::string_view Staged::id_at(std::string_view path) const {
  const auto found = std::ranges::lower_bound(
      files_, path, {}, &std::pair<std::string_view, std::string_view>::first);
  return found != files_.end() && found->first == path ? found->second : std::string_view();
}

Repository::Repository(const std::string& folder)
    : git_{folder, {{"GIT_ALLOW_PROTOCOL", "none"}, {"GIT_OPTIONAL_LOCKS", "0"}}} {}

bool Repository::may_exist() const {
  const std::string home = real_path(get_env("HOME").value_or("/"));
  for (std::string folder = git_.directory;; folder = parent_of(folder)) {
    if (is_within(home, folder)) return false;
    if (exists(join_path(folder, ".git"))) return true;
  }
}

Names Repository::ignored() const {
  const Captured listed = git_.attempt(
      {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  // Deep inside an ignored folder, that listing fails.
  if (!listed.ok() && git_.attempt({"check-ignore", "-q", "."}).ok()) return {"."};
  if (!listed.ok()) throw Error("git ls-files {}", listed.problem());
  const std::vector<std::string> paths = split(listed.out, '\0');
  Names names;
  for (const std::string& path : paths)
    names.insert(path.ends_with('/') ? path.substr(0, path.size() - 1) : path);
  // A folder whose content is listed too only happens to hold nothing else.
  for (const std::string& name : Names(names))
    if (name != ".") names.erase(parent_of(name));
  return names;
}

Staged Repository::staged() const { return Staged(git_.run({"ls-files", "-z", "--stage"})); }

std::string Repository::head() const {
  return std::string(trim(git_.attempt({"rev-parse", "-q", "--verify", "HEAD"}).out));
}

std::string Repository::object_format() const {
  return git_.run({"rev-parse", "--show-object-format"});
}

void Repository::read(const std::vector<Entry>& entries,
                      const std::function<void(std::string_view)>& take) const {
  std::string ids;
  std::size_t size = 0;
  for (const Entry& entry : entries) {
    ids.append(entry.id) += '\n';
    size += entry.size;
    if (size < batch_size && &entry != &entries.back()) continue;
    split_batch(git_.attempt({"cat-file", "--batch=%(objectsize)", "--buffer"}, ids).out, take);
    ids.clear();
    size = 0;
  }
}

}  // namespace raider
