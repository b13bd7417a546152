#include "status.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/render/layout.h"

namespace raider {
namespace {

std::string with_tilde(const std::string& path) {
  const std::string home = get_env("HOME").value_or("/");
  return home != "/" && is_within(path, home) ? '~' + path.substr(home.size()) : path;
}

std::vector<Completion> complete_path(const std::string& root, std::string_view typed) {
  const std::string folder(typed.substr(0, typed.rfind('/') + 1));
  const std::string_view start = typed.substr(folder.size());
  const std::string directory = join_path(root, folder);
  std::vector<Completion> found;
  try {
    for (const std::string& name : list_directory(directory)) {
      const bool is_hidden = name.starts_with('.') && start.empty();
      if (!name.starts_with(start) || is_hidden || plain_text(name) != name) continue;
      found.push_back(
          {'@' + folder + name + (is_directory(join_path(directory, name)) ? "/" : "")});
    }
  } catch (const Error&) {
    return {};  // a folder that we may not read has nothing to offer
  }
  return found;
}

}  // namespace

Status Status::from(const Json& report) {
  const Json session = report["session"];
  Status status{.engine = report["engine"].text(),
                .model = report["model"].text(),
                .mode = report["mode"].text(),
                .root = report["root"].text(),
                .session = (session.is_object() ? session["id"] : session).text(),
                .packs = report["packs"].strings(),
                .providers = report["providers"].strings(),
                .memory_files = report["memory_files"].strings(),
                .untrusted = report["untrusted"].strings(),
                .commands = {{"/exit", "leave"}, {"/quit", "leave"}},
                .todos = report["todos"]};
  for (const Json& command : report["commands"].items()) {
    const std::string name = '/' + one_line(command["name"].text(), 200);
    if (name != "/exit" && name != "/quit")
      status.commands.push_back({name, command["description"].text()});
  }
  std::ranges::sort(status.commands, {}, &Completion::text);
  return status;
}

std::string Status::banner(const Terminal& terminal) const {
  std::vector<std::string> facts{with_tilde(root), mode + " mode"};
  if (!session.empty()) facts.push_back("session " + session);
  if (!packs.empty()) facts.push_back("packs: " + join(packs, ", "));
  if (!providers.empty()) facts.push_back("providers: " + join(providers, ", "));
  const std::string title =
      fmt::format("{} {}  {}", terminal.paint(Tone::bold, "raider"), version(),
                  terminal.paint(Tone::cyan, one_line(engine + ' ' + model, 200)));
  return wrapped(title, terminal.room()) + paragraph(join(facts, " · "), terminal, Tone::dim);
}

std::vector<Completion> Status::complete(std::string_view before_cursor) const {
  const std::string_view word = before_cursor.substr(before_cursor.find_last_of(" \n") + 1);
  if (word.starts_with('@')) return complete_path(root, word.substr(1));
  std::vector<Completion> found;
  if (word.starts_with('/') && word == before_cursor)
    std::ranges::copy_if(commands, std::back_inserter(found),
                         [&](const Completion& command) { return command.text.starts_with(word); });
  return found;
}

}  // namespace raider
