#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/text/text.h"
#include "config/settings.h"

namespace raider {

struct TextFile {
  std::string real_path;
  /// UTF-8, with plain lines.
  std::string text;
};

/// The directory that a file must stay in, symlinks resolved. Empty for anywhere.
using AllowedDirectory = std::string;

/// Reads what becomes part of a prompt. A repository must not make us send the user's other files
/// to a model, and no bad file may stop a run, so every problem ends as a warning here.
class Reader {
 public:
  static constexpr std::size_t max_size = MiB;

  explicit Reader(const Settings& settings) : settings_(settings) {}

  /// Says where the files that the project keeps in `directory` may lie.
  [[nodiscard]] AllowedDirectory allowed_directory_of(const std::string& directory) const;

  /// Empty if the file is missing or unusable. `importer` is the file that named it, if one did.
  std::optional<TextFile> read(const std::string& path, const AllowedDirectory& allowed_directory,
                               const std::string& importer = {});
  /// The names in a folder, sorted, without dot names.
  std::vector<std::string> list(const std::string& folder,
                                const AllowedDirectory& allowed_directory);
  /// The *.md files at any depth, relative to `folder`.
  std::vector<std::string> markdown_below(const std::string& folder,
                                          const AllowedDirectory& allowed_directory);

  /// Whether `pointer` came with the repository, and leads to a file in it that did not: one that
  /// is untracked, ignored or in `.git`. Both paths are real but for the last name of `pointer`.
  bool leads_to_users_file(const std::string& pointer, const std::string& target);
  /// Says that the project's skill, agent or pack at `path` hides the user's own of that name.
  void warn_of_hiding(const std::string& path, const std::string& users);

  /// Each text is kept once.
  void warn(std::string text);
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// A path for people and models: from the root, from "~", or whole.
  [[nodiscard]] std::string shown(const std::string& path) const;

 private:
  std::optional<std::string> resolve(const std::string& path,
                                     const AllowedDirectory& allowed_directory,
                                     const std::string& importer = {});
  bool may_follow(const std::string& path, const std::string& real,
                  const AllowedDirectory& allowed_directory, const std::string& importer);

  const Settings& settings_;
  /// Git is asked once, and only where a link or an import needs it.
  bool has_asked_git_ = false;
  std::optional<std::set<std::string>> tracked_;
  std::vector<std::string> warnings_;
};

inline constexpr std::string_view trust_hint =
    "hint: run 'raider trust', or pass --trust for one run";

/// Returns the text without a BOM, and with LF for each CRLF or lone CR.
std::string with_plain_lines(std::string text);

/// Returns share/prompts/NAME.md, trimmed.
std::string shipped_prompt(std::string_view name);

/// Text that raider, not the user or a tool, adds to a message.
std::string reminder(std::string_view text);

}  // namespace raider
