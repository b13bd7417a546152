#include "borrowed_repository.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "repository.h"

namespace raider {
namespace {

/// Takes over what decides how files compare with the index, and that objects may be missing.
void copy_config(const Git& original, const Git& copy) {
  const Captured found = original.attempt(
      {"config", "-z", "--local", "--includes", "--get-regexp",
       R"(^(filter\..*|core\.(autocrlf|eol|filemode|excludesfile)|remote\..*\.promisor)$)"});
  for (const std::string& item : split(found.out, '\0')) {
    const std::size_t end = item.find('\n');
    copy.run({"config", "--", item.substr(0, end),
              end == std::string::npos ? "true" : item.substr(end + 1)});
  }
}

/// What a sparse checkout leaves out must not look deleted.
void copy_sparseness(const Git& original, const Git& copy) {
  if (!original.attempt({"config", "core.sparseCheckout"}).ok()) return;
  const Staged staged = Repository(copy.directory).staged();
  std::string paths;
  for (const std::string& line : split(original.run({"ls-files", "-z", "-t"}), '\0'))
    if (line.starts_with("S ") && !staged.id_at(line.substr(2)).empty())
      paths.append(line, 2) += '\0';
  copy.run({"update-index", "-z", "--skip-worktree", "--stdin"}, paths);
}

}  // namespace

void borrow_repository(const std::string& top, const std::string& to, const std::string& head) {
  const Repository lender(top);
  const Git& original = lender.git();
  const std::string from = join_path(top, original.run({"rev-parse", "--git-common-dir"}));
  const auto write = [&](const std::string& name, std::string_view content) {
    make_directories(parent_of(to + "/.git/" + name));
    write_atomically(to + "/.git/" + name, content);
  };
  // This comes first, since git does not always say that the disk is full.
  write("objects/info/alternates", from + "/objects\n");
  const Git copy = Repository(to).git();
  copy.run({"init", "-q", "--template=", "--object-format=" + lender.object_format()});
  for (const char* name : {"shallow", "info/exclude", "info/attributes"})
    if (const auto content = read_file_if_exists(join_path(from, name))) write(name, *content);
  if (const std::string refs = original.run({"for-each-ref", "--format=%(objectname) %(refname)",
                                             "refs/heads", "refs/tags", "refs/remotes"});
      !refs.empty())
    write("packed-refs", refs + '\n');
  copy_config(original, copy);

  const Captured branch = original.attempt({"symbolic-ref", "-q", "HEAD"});
  write("HEAD", branch.ok() ? "ref: " + branch.out : lender.head() + '\n');
  if (!head.empty() && copy.attempt({"update-ref", "--", "HEAD", head}).ok())
    copy.run({"read-tree", "HEAD"});
  else
    copy.run({"update-index", "-z", "--index-info"}, original.run({"ls-files", "-z", "--stage"}));
  copy_sparseness(original, copy);
}

std::string named_commits(const std::string& top) {
  const Repository repository(top);
  return repository.git().run({"for-each-ref", "--format=%(objectname)"}) + '\n' +
         repository.head();
}

bool has_side_commits(const std::string& top, const std::string& known) {
  const Repository repository(top);
  std::string excluded;
  for (const std::string& id : split(known + '\n' + repository.head(), '\n'))
    excluded += '^' + id + '\n';
  const Captured found =
      repository.git().attempt({"rev-list", "--max-count=1", "--all", "--stdin"}, excluded);
  return found.ok() ? !found.out.empty() : exists(top + "/.git");
}

}  // namespace raider
