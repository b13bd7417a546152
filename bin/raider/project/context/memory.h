#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/report.h"
#include "project/context/path_scope.h"
#include "project/context/reader.h"

namespace raider {

struct MemoryFile {
  std::string path;
  std::string real_path;
  /// "instructions", "user", "project" or "local".
  std::string scope;
  /// The text has its imports in place.
  std::string text;
  /// Holds the real paths of the imported files.
  std::vector<std::string> imports;
  /// A rule with paths waits until one of them is touched.
  PathScope paths;
};

/// The files of standing instructions: raider's own, the CLAUDE.md hierarchy and AGENTS.md.
class Memory {
 public:
  Memory(const Options& options, const Settings& settings, Reader& reader);

  /// Returns the files of the system prompt, in its order.
  [[nodiscard]] const std::vector<MemoryFile>& files() const { return files_; }
  /// Returns a file's text under a heading that names it.
  [[nodiscard]] std::string section(const MemoryFile& file) const;

  /// Adds the files of a subdirectory, for `reveal` to give.
  void enter(const std::string& directory);
  /// The files that the model learns of by touching this path.
  std::vector<MemoryFile> reveal(const std::string& touched_real_path);

  [[nodiscard]] Report report() const;

 private:
  bool add(const std::string& path, const std::string& scope,
           const AllowedDirectory& allowed_directory);
  void add_plain(const std::string& path, const std::string& scope);
  void add_rules(const std::string& folder, const std::string& base, const std::string& scope,
                 const AllowedDirectory& allowed_directory);
  void keep(MemoryFile file, const AllowedDirectory& allowed_directory);

  const Settings& settings_;
  Reader& reader_;
  std::vector<MemoryFile> files_;
  std::vector<MemoryFile> waiting_;
  /// Real paths, imports included.
  std::set<std::string> seen_;
};

}  // namespace raider
