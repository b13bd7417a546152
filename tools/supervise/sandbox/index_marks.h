#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "sandbox/git_files.h"
#include "sandbox/lease.h"

namespace raider {

/// Marks the hidden files that git tracks as skip-worktree while a call runs. git would else take
/// them for changed or deleted, and could not add, stash or rebase.
///
/// A file beside the index lists them meanwhile, for whoever has the last lease.
class IndexMarks {
 public:
  /// `hidden` has paths from the top of the checkout, and our files go into `folder`. An index that
  /// is locked or read-only stays as it is.
  IndexMarks(Checkout checkout, std::set<std::string> hidden, const std::string& object_format,
             const std::string& folder);
  IndexMarks(const IndexMarks&) = delete;
  IndexMarks& operator=(const IndexMarks&) = delete;
  ~IndexMarks() { static_cast<void>(clear()); }

  static bool are_left_in(const Checkout& checkout);

  [[nodiscard]] bool is_hidden(const std::string& path) const { return hidden_.contains(path); }
  /// Tells whether anybody has written the index since we marked it.
  [[nodiscard]] bool was_written() const;
  /// Lists the hidden files that the index has gained, lost or got another version of.
  [[nodiscard]] std::set<std::string> changed() const;
  /// Takes the marks off. If it cannot, it returns a line about that for the model.
  [[nodiscard]] std::string clear();

 private:
  struct Entry {
    bool is_marked;
    std::string version;
  };

  /// Lists the index's entries for these paths.
  [[nodiscard]] std::map<std::string, Entry> entries(const std::set<std::string>& paths) const;
  [[nodiscard]] std::set<std::string> listed() const;
  [[nodiscard]] Captured update(const char* option, const std::set<std::string>& paths) const;

  Checkout checkout_;
  std::set<std::string> hidden_;
  Git git_;
  std::optional<Lease> lease_;
  std::map<std::string, Entry> before_;
  /// A command can delete the list, so we remember it too.
  std::set<std::string> ours_;
  double marked_at_ = 0;
};

}  // namespace raider
