#include "config/trust/scripts.h"

#include <algorithm>

#include "common/os/expand.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/shell/invocations.h"
#include "common/text/words.h"
#include "config/trust/content_digest.h"

namespace raider {
namespace {

using Strings = std::vector<std::string>;

constexpr std::size_t max_folders = 16;

bool looks_like_script(const std::string& path) {
  const std::string extension = path.substr(path.rfind('.') + 1);
  return is_executable(path) || is_among(extension, split("sh bash py js mjs cjs ts pl rb", ' '));
}

bool is_interpreter(std::string_view program) {
  return is_among(name_of(program),
                  split("sh bash dash zsh source . python python3 node perl ruby php lua", ' '));
}

class Finder {
 public:
  explicit Finder(const Settings& settings)
      : settings_(settings),
        project_(settings.claude ? settings.claude->project_folder : settings.root) {}

  void add_plain(const Json& handler) {
    Strings words = handler["args"].strings();
    words.push_back(handler["command"].text());
    std::string text = join(words, " ");
    std::erase_if(text, [](char letter) { return letter == '"' || letter == '\''; });
    std::ranges::replace_if(
        text, [](char letter) { return contains(";&|()<>\t\n", {&letter, 1}); }, ' ');
    std::ranges::copy(split(text, ' '), std::back_inserter(words));
    for (const std::string& word : words) add(join_path(settings_.root, expanded(word)), false);
  }

  void add_parsed(const Json& handler) {
    std::string command = handler["command"].text();
    for (const std::string& word : handler["args"].strings())
      command += ' ' + shell_quote(expanded(word));
    Strings folders{settings_.root};
    if (handler.has("cwd")) folders.push_back(settings_.resolved(expanded(handler["cwd"].text())));
    for (const std::vector<ShellWord>& words : invocations_of(parse_shell(command)).known) {
      // An interpreter's first operand is a script whatever its name.
      bool awaits_script = is_interpreter(words.front().value);
      for (const ShellWord& word : words) {
        const bool is_operand = &word != &words.front() && !word.value.starts_with('-');
        const bool is_script = is_operand && std::exchange(awaits_script, false);
        for (const std::string& path : places_of(word, folders)) {
          add(path, is_script);
          if (is_operand && words.front().value == "cd" && folders.size() < max_folders)
            folders.push_back(path);
        }
      }
    }
  }

  Json found = Json::object();

 private:
  [[nodiscard]] std::string expanded(const std::string& word) const {
    return replace_all(replace_all(word, "${CLAUDE_PROJECT_DIR}", project_), "$CLAUDE_PROJECT_DIR",
                       project_);
  }

  /// A word that starts with a variable or a substitution is taken to start with a folder of ours.
  [[nodiscard]] Strings places_of(const ShellWord& word, Strings folders) const {
    std::string value =
        word.value.substr(word.value.starts_with("--") ? word.value.find('=') + 1 : 0);
    if (value.starts_with(ShellWord::unknown)) {
      value.replace(0, 1, ".");
      folders.insert(folders.end(), {project_, settings_.repository});
    }
    Strings paths;
    for (const std::string& folder : folders) {
      try {
        for (const std::string& path : word.is_glob ? expand_glob(folder, value) : Strings{value})
          paths.push_back(join_path(folder, path));
      } catch (const Error&) {
        continue;  // A glob of that many names is about data.
      }
    }
    return paths;
  }

  void add(const std::string& place, bool is_script) {
    const std::string path = normal_path(place);
    if (is_within(path, settings_.repository) && !found.has(path) && is_regular_file(path) &&
        (is_script || looks_like_script(path)))
      found.set(path, content_digest(path));
  }

  const Settings& settings_;
  std::string project_;
};

}  // namespace

Scripts Scripts::of(const std::vector<Json>& handlers, const Settings& settings) {
  Finder finder(settings);
  for (const Json& handler : handlers) finder.add_plain(handler);
  const Json plain = finder.found;
  for (const Json& handler : handlers) finder.add_parsed(handler);
  return {plain, finder.found};
}

}  // namespace raider
