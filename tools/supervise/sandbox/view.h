#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace raider {

/// Tells whether the path is one of `places`, or lies in one.
bool is_within_any(const std::string& path, const std::set<std::string>& places);

/// The files as a sandboxed command sees them: all are read-only, but for what is said here. Paths
/// are real, and a deeper one wins whatever the order of the calls.
class View {
 public:
  /// The folder `source` stands in for `path`, and the host's files there are out of sight.
  void replace(const std::string& path, const std::string& source);
  /// The folder `source` stands in for `path`, and shows the host's files there too.
  void overlay(const std::string& path, const std::string& source);
  /// The path can be read although it lies in a replaced folder.
  void reveal(const std::string& path);
  void allow_writing(const std::string& path);
  void forbid_writing(const std::string& path) { read_only_.insert(path); }
  /// The file cannot be opened, or the folder is empty.
  void hide(const std::string& path) { hidden_.insert(path); }
  /// The file is read-only and has this content.
  void disguise(const std::string& path, const std::string& content) { disguises_[path] = content; }
  /// The file, if there is one, is read-only and ends in this text.
  void append(const std::string& path, const std::string& text);
  /// The folder is read-only and shows what `source` holds.
  void mask(const std::string& path, const std::string& source) { masks_[path] = source; }

  [[nodiscard]] const std::set<std::string>& hidden() const { return hidden_; }
  /// Tells whether a command can create or change this path of the host.
  [[nodiscard]] bool lets_write(std::string path) const;
  /// Lists the folders in which a command can create files.
  [[nodiscard]] std::vector<std::string> writable() const;
  /// Returns the options for bwrap. The contents of disguises go into files in `folder`.
  [[nodiscard]] std::vector<std::string> options(const std::string& folder) const;

 private:
  enum class Kind { read_only, writable, replaced, overlaid, empty };
  struct Mount {
    Kind kind;
    std::string source;
  };
  using Mounts = std::map<std::string, Mount>;

  [[nodiscard]] Mounts with_guards(const std::string& folder) const;

  Mounts mounts_;
  std::set<std::string> writable_;
  std::set<std::string> read_only_;
  std::set<std::string> hidden_;
  std::map<std::string, std::string> disguises_;
  std::map<std::string, std::string> masks_;
};

}  // namespace raider
