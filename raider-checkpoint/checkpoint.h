#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// The changes of one run, or of one undo.
struct Checkpoint {
  std::string id;
  std::string session;
  /// The checkpoint that this one took back.
  std::string undoes;
  /// Whether it was taken in a git work tree, and so has what commands did.
  bool sees_commands = false;
  /// Of the first in a session: the object that lists the whole tree before it, and git's HEAD.
  std::string tree;
  std::string head;
  /// Paths that may have changed, but are not ours to restore.
  std::vector<std::string> omitted;
  /// Files that were last changed while the run was doing nothing, so by someone else.
  std::vector<std::string> foreign;

  /// Not stored in it.
  std::string file;
  bool is_undone = false;

  /// Throws an Error for another format.
  static Checkpoint from(const Json& record);
  [[nodiscard]] Json to_json() const;
};

/// The newest of `all`, or that of the id, or the newest of that session that still stands.
Checkpoint choose_checkpoint(const std::vector<Checkpoint>& all, const std::string& wanted);

}  // namespace raider
