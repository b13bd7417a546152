// raider-find-files: answers each {"type":"files","root":DIR,"query":TEXT} on stdin with the paths
// that fit best. It keeps the tree's names between two questions, as a person types.
#include <unistd.h>

#include "common/json/jsonl.h"
#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "path_ranking.h"
#include "walk.h"

using namespace raider;

namespace {

constexpr std::size_t most_found = 50;

/// The names in the folder that `query` spells out. That reaches what a walk does not: ignored
/// files, links, and all outside the root.
std::vector<std::string> in_named_folder(const std::string& root, const std::string& query) {
  const std::string folder = query.substr(0, query.rfind('/') + 1);
  const std::string_view start = std::string_view(query).substr(folder.size());
  const std::string directory = folder.starts_with("~/")
                                    ? get_env("HOME").value_or("") + folder.substr(1)
                                    : join_path(root, folder);
  std::vector<std::string> found;
  for (const std::string& name : list_directory(directory))
    if (name.starts_with(start) && (!start.empty() || !name.starts_with('.')) &&
        found.size() < most_found)
      found.push_back(folder + name + (is_directory(join_path(directory, name)) ? "/" : ""));
  return found;
}

class Finder {
 public:
  std::vector<std::string> find(const std::string& root, const std::string& query) {
    const bool is_spelled_out =
        contains(query, "/") && is_among(query.substr(0, query.find('/')), {"", ".", "..", "~"});
    if (!is_spelled_out) {
      if (root != root_ || steady_seconds() > stale_at_) walk(root);
      if (auto found = ranking_.best(query, most_found); !found.empty()) return found;
    }
    return in_named_folder(root, query);
  }

 private:
  void walk(const std::string& root) {
    const double started = steady_seconds();
    std::vector<std::string> files = find_files({.root = root}, root, {}).files;
    for (std::string& file : files) file.erase(0, join_path(root, "").size());
    ranking_ = PathRanking(files);
    root_ = root;
    // A tree that is slow to walk is walked seldom.
    stale_at_ = steady_seconds() + 1 + (10 * (steady_seconds() - started));
  }

  std::string root_;
  PathRanking ranking_;
  double stale_at_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments&) {
    Finder finder;
    read_records(STDIN_FILENO, [&](const Json& question) {
      std::vector<std::string> files;
      try {
        files = finder.find(question["root"].text(), question["query"].text());
      } catch (const SysError&) {
        files.clear();  // A folder that we may not read has nothing to offer.
      }
      write_record(STDOUT_FILENO, record("files", {{"files", files}}));
    });
    return Exit::ok;
  });
}
