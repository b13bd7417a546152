#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store.h"

namespace raider {

/// A journal that is locked and open for appending.
class Session {
 public:
  /// `facts` are further fields for its first line.
  static Session create(const std::string& root, const Json& facts);
  static Session resume(const Store& store, const std::string& id);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// The lines that a resume could not read.
  [[nodiscard]] const std::vector<std::size_t>& damaged() const { return damaged_; }

  /// Hands out the ids of runs: "r1", "r2" and so on.
  std::string next_run() { return "r" + std::to_string(++last_run_); }
  /// Adds `v`, the next `seq` and, if it has none, the `time`.
  void stamp(Json& record);
  /// Takes a line with its newline. After a SysError the next line still starts afresh.
  void append(std::string_view line);
  /// Puts the journal back if it was deleted while open, as `git clean -x` does.
  void restore_if_deleted();

 private:
  /// Takes the lock, then opens the journal with the further `flags`.
  Session(const Store& store, const std::string& id, int flags);
  static Session with_fresh_id(const Store& store);

  std::string id_;
  std::string path_;
  Fd lock_;
  Fd journal_;
  std::vector<std::size_t> damaged_;
  std::int64_t last_seq_ = 0;
  std::int64_t last_run_ = 0;
  bool may_be_torn_ = false;
};

}  // namespace raider
