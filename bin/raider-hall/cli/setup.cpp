#include <unistd.h>

#include "cli/commands.h"
#include "common/os/files.h"
#include "common/yaml/yaml_update.h"
#include "config.h"
#include "lock.h"

namespace raider {
namespace {

/// The options that describe a raider.
class EntryFlags {
 public:
  std::vector<Option> options() {
    const auto set = [this](const char* key) {
      return [this, key](const std::string& value) { entry_.set(key, value); };
    };
    return {{"--engine ENGINE", "the engine", set("engine")},
            {"--provider ALIAS", "a stored provider, in place of an engine", set("provider")},
            {"--model MODEL", "the model", set("model")},
            {"--permission-mode MODE", "what it may do unasked", set("permission_mode")},
            {"--persona PACK", "default: caveman", set("persona")},
            {"--pack PACK", "a further pack; repeatable", append(packs_)}};
  }

  void add_to(const Layout& layout, const std::string& name) {
    entry_.set_if_any("packs", packs_);
    const Json alone = Json::object({{"raiders", Json::object({{name, entry_}})}});
    HallConfig::parse(alone.dump(), layout, stored_aliases());
    change_yaml_file(layout.config(), {"raiders", name}, [&](const Json& present) {
      if (!present.is_null() || has_raider(layout, name))
        throw Error("the raider '{}' exists already", name);
      return entry_;
    });
  }

 private:
  /// Also one whose entry is empty.
  static bool has_raider(const Layout& layout, const std::string& name) {
    const std::string text = read_file_if_exists(layout.config()).value_or("");
    return read_yaml_document(text, layout.config()).places.contains({"raiders", name});
  }

  Json entry_ = Json::object({{"persona", "caveman"}});
  std::vector<std::string> packs_;
};

std::string ask_for_name() {
  write_all(STDERR_FILENO, "Name of the first raider: ");
  std::string line;
  for (char next = 0; read_some(STDIN_FILENO, {&next, 1}) == 1 && next != '\n';) line += next;
  if (trim(line).empty()) throw Error("the raider needs a name");
  return std::string(trim(line));
}

}  // namespace

Exit init_command(const Invocation& call) {
  EntryFlags flags;
  std::string name;
  std::vector<Option> options = flags.options();
  options.push_back({"--name NAME", "of the first raider; asked for if missing", store(name)});
  const auto line = call.parse(options);
  if (!line) return Exit::ok;
  const std::string path = line->layout.config();
  if (exists(path)) throw Error("'{}' exists already\nhint: raider hall add-raider NAME", path);
  flags.add_to(line->layout, name.empty() ? ask_for_name() : name);
  print(fmt::format("wrote {}\n", path));
  return Exit::ok;
}

Exit add_raider_command(const Invocation& call) {
  EntryFlags flags;
  const auto line = call.parse(flags.options(), 1, 1);
  if (!line) return Exit::ok;
  flags.add_to(line->layout, line->words[0]);
  print(fmt::format("added {} to {}\n", line->words[0], line->layout.config()));
  if (running_hall(line->layout)) warn("the Hall will know it after a restart");
  return Exit::ok;
}

}  // namespace raider
