#include "tree.h"

#include <array>
#include <charconv>
#include <ctime>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr mode_t kept_bits = S_IFMT | 0777;

/// What stands before the next `end`, which is dropped too.
std::string_view take(std::string_view& text, char end) {
  const std::string_view piece = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

std::uint64_t take_number(std::string_view& text, int base, char separator = ' ') {
  const std::string_view digits = take(text, separator);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc{} || end != digits.end()) throw Error("an entry is malformed");
  return number;
}

void put_number(std::string& text, std::uint64_t number, int base, char separator = ' ') {
  std::array<char, 24> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, base).ptr) +=
      separator;
}

/// Reads STAMP:INODE:MODIFIED:FLAGS. Release 0.2.0 wrote only the first.
void parse_stamp(std::string_view text, Entry& entry) {
  entry.stamp = take_number(text, 16, ':');
  if (text.empty()) return;
  entry.inode = take_number(text, 16, ':');
  entry.modified = take_number(text, 16, ':');
  const std::uint64_t flags = take_number(text, 16);
  entry.is_ignored = (flags & 1U) != 0;
  entry.is_opaque = (flags & 2U) != 0 && entry.is_folder();
  entry.tie = static_cast<Tie>((flags >> 2U) & 3U);
}

/// A repository may be moved back as a whole, though nothing in it is ever written.
bool is_repository(std::string_view path, const Entry& entry) {
  return (entry.is_opaque || !entry.exists()) &&
         (path == ".git" || (path.ends_with("/.git") && is_recordable(parent_of(path))));
}

bool has_settled(const timespec& changed) {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  const double age = seconds_of(now) - seconds_of(changed);
  return age > (changed.tv_nsec == 0 ? 2 : 0.02);  // some file systems count whole seconds
}

}  // namespace

Entry Entry::from(const struct stat& status) {
  Entry entry{
      .mode = status.st_mode & kept_bits, .inode = status.st_ino, .changed = status.st_ctim};
  entry.is_settled = has_settled(status.st_ctim);
  if (entry.is_folder()) return entry;
  entry.size = static_cast<std::uint64_t>(status.st_size);
  entry.modified = nanoseconds_of(status.st_mtim);
  for (const auto part : std::array<std::int64_t, 6>{
           static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
           status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
    entry.stamp = (entry.stamp ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15U;
    entry.stamp ^= entry.stamp >> 32U;
  }
  return entry;
}

bool Entry::is_same_as(const Entry& other) const {
  if (mode != other.mode) return false;
  if (is_opaque || other.is_opaque) return is_same_object(other);
  if (!has_content()) return true;
  if (is_hashed() && other.is_hashed()) return id == other.id;
  if (inode == 0 || other.inode == 0) return stamp == other.stamp;
  // A large file that came back from a store on another file system has a new inode.
  const bool was_stored =
      (!id.empty() && !is_hashed()) || (!other.id.empty() && !other.is_hashed());
  return size == other.size && modified == other.modified && (was_stored || inode == other.inode);
}

bool Entry::is_same_object(const Entry& other) const {
  return (has_content() || is_opaque) && inode != 0 && inode == other.inode &&
         (mode & S_IFMT) == (other.mode & S_IFMT) && is_opaque == other.is_opaque &&
         size == other.size && modified == other.modified &&
         (!is_hashed() || !other.is_hashed() || id == other.id);
}

const Entry& entry_at(const Tree& tree, const std::string& path) {
  static const Entry nothing;
  const auto found = tree.find(path);
  return found == tree.end() ? nothing : found->second;
}

void Changes::add(const std::string& path, const Entry& old_entry, const Entry& new_entry) {
  if (old_entry.is_same_as(new_entry)) return;
  before[path] = old_entry;
  after[path] = new_entry;
}

void Changes::remove(const std::string& path) {
  before.erase(path);
  after.erase(path);
}

bool is_recordable(std::string_view path) {
  if (path.empty() || path.ends_with('/')) return false;
  for (std::string_view parent; !path.empty();) {
    const std::string_view name = take(path, '/');
    if (name.empty()) return false;
    if (name[0] != '.' && !parent.starts_with('.')) continue;
    const auto is = [](std::string_view text, std::string_view wanted) {
      return text.size() == wanted.size() && lower_case(text) == wanted;
    };
    if (name == "." || name == ".." || is(name, ".git")) return false;
    if (is(parent, ".raider") &&
        (is(name, "sessions") || is(name, "checkpoints") || is(name, "undo")))
      return false;
    if ((is(parent, ".raider") || is(parent, ".claude")) && is(name, "worktrees")) return false;
    if (name.starts_with(".raider-hall.") && name != ".raider-hall.yml") return false;
    parent = name;
  }
  return true;
}

std::string some_of(const std::vector<std::string>& paths) {
  constexpr std::size_t shown = 10;
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < std::min(shown, paths.size()); ++i)
    quoted.push_back(fmt::format("'{}'", one_line(paths[i], 200)));
  return join(quoted, ", ") +
         (paths.size() > shown ? fmt::format(" and {} more", paths.size() - shown) : "");
}

std::string serialized(const Tree& tree) {
  std::string text;
  text.reserve(tree.size() * 128);
  for (const auto& [path, entry] : tree) {
    put_number(text, entry.mode, 8);
    put_number(text, entry.size, 10);
    text.append(entry.id) += ' ';
    put_number(text, entry.stamp, 16, ':');
    put_number(text, entry.inode, 16, ':');
    put_number(text, entry.modified, 16, ':');
    put_number(text,
               (entry.is_ignored ? 1U : 0U) | (entry.is_opaque ? 2U : 0U) |
                   (static_cast<unsigned>(entry.tie) << 2U),
               16);
    text.append(entry.is_settled ? "1 " : "0 ").append(path) += '\0';
  }
  return text;
}

Tree parse_tree(std::string_view text) {
  if (!text.empty() && text.back() != '\0') throw Error("it is cut off");
  Tree tree;
  while (!text.empty()) {
    std::string_view line = take(text, '\0');
    Entry entry{.mode = static_cast<mode_t>(take_number(line, 8)) & kept_bits,
                .size = take_number(line, 10),
                .id = std::string(take(line, ' '))};
    parse_stamp(take(line, ' '), entry);
    entry.is_settled = take_number(line, 10) != 0;
    if (!is_recordable(line) && !is_repository(line, entry))
      throw Error("it names '{}'", one_line(line, 200));
    tree.emplace_hint(tree.end(), line, std::move(entry));
  }
  return tree;
}

}  // namespace raider
