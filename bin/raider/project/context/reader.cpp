#include "project/context/reader.h"

#include <set>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/git.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "policy/secrets.h"

namespace raider {

AllowedDirectory Reader::allowed_directory_of(const std::string& directory) const {
  // Outside git, Claude Code's layout is also read from the directories above the root.
  return is_within(settings_.repository, directory) ? directory : settings_.repository;
}

std::optional<std::string> Reader::resolve(const std::string& path,
                                           const AllowedDirectory& allowed_directory,
                                           const std::string& importer) {
  std::string real = real_path(path);
  if (allowed_directory.empty() || is_within(real, allowed_directory)) return real;
  const std::string link = shown(importer.empty() ? path : importer);
  if (settings_.trust.admit_target(link, real)) return real;
  warn(fmt::format("ignored '{}', which '{}' leads to: it is outside the repository\n{}",
                   shown(real), link, trust_hint));
  return std::nullopt;
}

bool Reader::leads_to_users_file(const std::string& pointer, const std::string& target) {
  const std::string& top = settings_.repository;
  const std::string git = join_path(top, ".git");
  if (!is_within(target, top) || !exists(git)) return false;
  if (!std::exchange(has_asked_git_, true)) tracked_ = Git{top}.tracked_files();
  // Where git cannot tell, nothing is known to have come with the repository.
  if (!tracked_) return is_regular_file(git) || exists(join_path(git, "index"));
  return tracked_->contains(relative_to(pointer, top)) &&
         !tracked_->contains(relative_to(target, top));
}

/// A file in its usual place is meant for the prompt. One that an import, a setting or a project's
/// link leads to could be any file.
bool Reader::may_follow(const std::string& path, const std::string& real,
                        const AllowedDirectory& allowed_directory, const std::string& importer) {
  if (importer.empty() && (allowed_directory.empty() || real == path)) return true;
  std::string pointer = importer;
  for (std::string part = path; importer.empty() && real_path(part) != part; part = parent_of(part))
    pointer = part;
  const std::string ignored =
      fmt::format("ignored '{}', which '{}' leads to", shown(real), shown(pointer));
  if (const std::string why = why_guarded(settings_, {normal_path(path), real}); !why.empty()) {
    warn(fmt::format("{}: {}", ignored, why));
    return false;
  }
  if (allowed_directory.empty() || !leads_to_users_file(pointer, real) ||
      settings_.trust.admit(
          make_claim("files that did not come with the repository",
                     {fmt::format("{}: reads {}, which did not come with the repository",
                                  shown(pointer), shown(real))},
                     Json::array({"untracked", real}))))
    return true;
  warn(fmt::format("{}: it did not come with the repository\n{}", ignored, trust_hint));
  return false;
}

void Reader::warn_of_hiding(const std::string& path, const std::string& users) {
  if (exists(users) && real_path(users) != real_path(path))
    warn(fmt::format("the project's '{}' hides your own '{}'", shown(path), shown(users)));
}

std::optional<TextFile> Reader::read(const std::string& path,
                                     const AllowedDirectory& allowed_directory,
                                     const std::string& importer) {
  if (!exists(path)) return std::nullopt;
  try {
    std::optional<std::string> real = resolve(path, allowed_directory, importer);
    if (!real || !may_follow(path, *real, allowed_directory, importer)) return std::nullopt;
    std::string text = read_file(*real, max_size);
    if (text.find('\0') != std::string::npos) throw Error("it is not UTF-8 text");
    return TextFile{std::move(*real), to_utf8(with_plain_lines(std::move(text)))};
  } catch (const Error& error) {
    warn(fmt::format("ignored '{}': {}", shown(path), error.what()));
    return std::nullopt;
  }
}

std::vector<std::string> Reader::list(const std::string& folder,
                                      const AllowedDirectory& allowed_directory) {
  try {
    std::vector<std::string> names = list_directory(folder);
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    if (!names.empty() && resolve(folder, allowed_directory)) return names;
  } catch (const Error& error) {
    warn(error.what());
  }
  return {};
}

std::vector<std::string> Reader::markdown_below(const std::string& folder,
                                                const AllowedDirectory& allowed_directory) {
  std::vector<std::string> files;
  std::set<std::string> entered;  // symlinks may run in circles
  std::vector<std::string> folders{""};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const std::string here = join_path(folder, folders[next]);
    const std::vector<std::string> names = list(here, allowed_directory);
    if (names.empty() || !entered.insert(real_path(here)).second) continue;
    for (const std::string& name : names) {
      if (is_directory(join_path(here, name)))
        folders.push_back(join_path(folders[next], name));
      else if (name.ends_with(".md"))
        files.push_back(join_path(folders[next], name));
    }
  }
  return files;
}

void Reader::warn(std::string text) {
  if (!is_among(text, warnings_)) warnings_.push_back(std::move(text));
}

std::string Reader::shown(const std::string& path) const {
  if (is_within(path, settings_.root)) return relative_to(path, settings_.root);
  if (is_within(path, settings_.home)) return "~/" + relative_to(path, settings_.home);
  return path;
}

std::string with_plain_lines(std::string text) {
  text.erase(0, text.size() - without_bom(text).size());
  if (!contains(text, "\r")) return text;
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string shipped_prompt(std::string_view name) {
  return std::string(trim(read_file(share_path(fmt::format("prompts/{}.md", name)))));
}

std::string reminder(std::string_view text) {
  return fmt::format("<system-reminder>\n{}\n</system-reminder>", trim(text));
}

}  // namespace raider
