#include "project/context/memory.h"

#include <algorithm>
#include <utility>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "project/context/front_matter.h"
#include "project/context/imports.h"

namespace raider {

Memory::Memory(const Options& options, const Settings& settings, Reader& reader)
    : settings_(settings), reader_(reader) {
  if (settings.layout == Layout::bare) return;
  if (!options.mission) add_plain(settings.context.instructions_file, "instructions");
  if (settings.claude) {
    if (const std::string& folder = settings.claude->home_folder; !folder.empty()) {
      add(join_path(folder, "CLAUDE.md"), "user", {});
      add_rules(join_path(folder, "rules"), settings.root, "user", {});
    }
  }
  for (const std::string& directory : settings.walk) enter(directory);
  if (settings.context.reads_agents_md) add_plain(join_path(settings.root, "AGENTS.md"), "project");
  files_ = reveal("");
}

void Memory::enter(const std::string& directory) {
  const AllowedDirectory allowed_directory = reader_.allowed_directory_of(directory);
  if (!settings_.claude) {
    add(join_path(directory, "AGENTS.md"), "project", allowed_directory);
    return;
  }
  const std::string folder = join_path(directory, ".claude");
  const bool is_users = folder == settings_.claude->home_folder;
  bool has_own = add(join_path(directory, "CLAUDE.md"), "project", allowed_directory);
  if (!is_users && add(join_path(folder, "CLAUDE.md"), "project", allowed_directory))
    has_own = true;
  if (!has_own) add(join_path(directory, "AGENTS.md"), "project", allowed_directory);
  if (!is_users) add_rules(join_path(folder, "rules"), directory, "project", allowed_directory);
  add(join_path(directory, "CLAUDE.local.md"), "local", allowed_directory);
}

/// False for a file that is missing or blank.
bool Memory::add(const std::string& path, const std::string& scope,
                 const AllowedDirectory& allowed_directory) {
  const std::optional<TextFile> file = reader_.read(path, allowed_directory);
  if (!file || trim(file->text).empty()) return false;
  keep({path, file->real_path, scope, std::string(trim(file->text))}, allowed_directory);
  return true;
}

/// A file of the root in a format that has no imports.
void Memory::add_plain(const std::string& path, const std::string& scope) {
  const std::optional<TextFile> file =
      reader_.read(path, reader_.allowed_directory_of(settings_.root));
  if (file && !trim(file->text).empty() && seen_.insert(file->real_path).second)
    waiting_.push_back({path, file->real_path, scope, std::string(trim(file->text))});
}

void Memory::add_rules(const std::string& folder, const std::string& base, const std::string& scope,
                       const AllowedDirectory& allowed_directory) {
  for (const std::string& name : reader_.markdown_below(folder, allowed_directory)) {
    const std::string path = join_path(folder, name);
    const std::optional<TextFile> file = reader_.read(path, allowed_directory);
    if (!file) continue;
    const FrontMatter rule = FrontMatter::parse(file->text, reader_.shown(path));
    if (!rule.problem.empty()) reader_.warn(rule.problem);
    if (rule.body.empty()) continue;
    keep({path, file->real_path, scope, rule.body, {}, PathScope(base, rule.list("paths", ","))},
         allowed_directory);
  }
}

void Memory::keep(MemoryFile file, const AllowedDirectory& allowed_directory) {
  if (!seen_.insert(file.real_path).second) return;
  expand_imports(file, allowed_directory, settings_.home, reader_);
  if (file.paths.empty()) seen_.insert(file.imports.begin(), file.imports.end());
  // A worktree below the root has a copy of every file.
  const auto is_copy = [&](const MemoryFile& other) { return other.text == file.text; };
  if (std::ranges::none_of(files_, is_copy)) waiting_.push_back(std::move(file));
}

std::vector<MemoryFile> Memory::reveal(const std::string& touched_real_path) {
  std::vector<MemoryFile> files;
  for (MemoryFile& file : std::exchange(waiting_, {})) {
    const bool is_due = file.paths.empty() || file.paths.covers(touched_real_path);
    (is_due ? files : waiting_).push_back(std::move(file));
  }
  return files;
}

std::string Memory::section(const MemoryFile& file) const {
  return fmt::format("{} instructions from {}:\n\n{}",
                     file.scope == "user" || file.scope == "local" ? "The user's" : "Project",
                     reader_.shown(file.path), file.text);
}

Report Memory::report() const {
  Report report{.key = "memory", .title = "Memory files", .data = Json::array()};
  for (const auto* list : {&files_, &waiting_})
    for (const MemoryFile& file : *list) {
      if (file.scope == "instructions") continue;
      const bool waits = list == &waiting_;
      report.text += fmt::format("{} ({}{})\n", reader_.shown(file.path), file.scope,
                                 waits ? ", once one of its paths is touched" : "");
      for (const std::string& path : file.imports)
        report.text += fmt::format("  imports {}\n", reader_.shown(path));
      report.data.push(Json::object({{"path", file.path},
                                     {"scope", file.scope},
                                     {"imports", file.imports},
                                     {"loaded", !waits}}));
    }
  if (report.text.empty()) report.text = "none\n";
  return report;
}

}  // namespace raider
