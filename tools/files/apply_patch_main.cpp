// raider-tool-apply_patch: adds, changes, moves and deletes files by a patch in Codex's format.
#include <dirent.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <set>

#include "change.h"
#include "common/os/directory.h"
#include "common/os/files.h"
#include "common/os/paths.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "apply_patch",
  "description": "Edit files by a patch, which applies whole or not at all:\n*** Begin Patch\n*** Update File: PATH\n*** Move to: PATH (optional)\n@@ a line above the change (optional)\n context\n-old\n+new\n*** Add File: PATH\n+line\n*** Delete File: PATH\n*** End Patch",
  "parameters": {"type": "object", "required": ["input"], "properties": {
    "input": {"type": "string"},
    "working_directory": {"type": "string"}}},
  "effect": "write", "patch": "input", "group": "patch", "unlisted": ["working_directory"],
  "aliases": {"names": ["patch"],
              "arguments": {"patch": "input", "patch_text": "input", "workdir": "working_directory"}}
})";

using Action = FilePatch::Action;

struct Step {
  Change change;
  /// Where the file is afterwards; empty if it is deleted.
  std::string destination;

  [[nodiscard]] bool moves() const { return !destination.empty() && destination != change.path(); }
};

std::string added_text(const FilePatch& file) {
  std::string text;
  for (const Hunk& hunk : file.hunks)
    for (const Hunk::Line& line : hunk.lines) text.append(line.text) += '\n';
  return text;
}

/// The steps for all files, each of them checked and locked.
class Plan {
 public:
  explicit Plan(const ToolCall& call) : call_(call) {
    // By their real paths, so that two patches take their locks in the same order.
    std::map<std::string, std::vector<FilePatch>> files;
    for (FilePatch& file : parse_patch(call.arguments.text("input")))
      files[call.context.resolve_in_roots(placed(file.path))].push_back(std::move(file));
    for (const auto& [path, parts] : files) {
      try {
        add_step(parts);
      } catch (const Error& error) {
        throw Error("no file was changed: {}: {}", parts[0].path, error.what());
      }
    }
    std::set<std::string> destinations;
    for (const Step& step : steps_)
      if (!step.destination.empty() && !destinations.insert(step.destination).second)
        throw Error("no file was changed: the patch writes '{}' twice", step.destination);
  }

  [[nodiscard]] std::string diff() const {
    std::string text;
    for (const Step& step : steps_) text += step.change.unified_diff(step.destination);
    return text;
  }

  [[nodiscard]] std::string carry_out() const {
    ignore_cancel();
    std::vector<std::string> report;
    try {
      for (const Step& step : steps_) report.push_back(take(step));
    } catch (const Error& error) {
      for (std::size_t done = report.size(); done-- > 0;) take_back(steps_[done]);
      throw Error("no file was changed: {}", error.what());
    }
    return join(report, "\n");
  }

 private:
  [[nodiscard]] std::string placed(const std::string& path) const {
    return join_path(call_.arguments.text("working_directory", ""), path);
  }

  void add_step(const std::vector<FilePatch>& parts) {
    Change change(call_, placed(parts[0].path));
    std::string destination = change.path();
    for (const FilePatch& file : parts) {
      if (destination != change.path() && (file.action != Action::add || !destination.empty()))
        throw Error("the patch has moved or deleted it before");
      if (file.action == Action::add)
        change.replace_text(added_text(file));
      else
        change.apply(file.hunks);
      destination = destination_of(file, change.path());
    }
    if (!destination.empty()) change.check();
    steps_.push_back({std::move(change), destination});
  }

  [[nodiscard]] std::string destination_of(const FilePatch& file, const std::string& real) const {
    if (file.action != Action::remove && file.move_to.empty()) return real;
    if (entry_type(join_path(call_.context.root, placed(file.path))) == DT_LNK)
      throw Error("it is a symbolic link\nhint: use rm or mv");
    if (file.action == Action::remove) return "";
    std::string target = call_.context.resolve_in_roots(placed(file.move_to));
    if (target != real && exists(target)) throw Error("'{}' exists already", target);
    return target;
  }

  /// Leaves the file as it was if it throws.
  static std::string take(const Step& step) {
    const std::string& path = step.change.path();
    if (step.destination.empty()) {
      if (::unlink(path.c_str()) != 0) throw SysError("cannot delete '{}'", path);
      return "Deleted " + path;
    }
    if (step.moves()) make_directories(parent_of(step.destination));
    step.change.write();
    if (!step.moves()) return (step.change.creates() ? "Created " : "Edited ") + path;
    if (::rename(path.c_str(), step.destination.c_str()) != 0) {
      const int code = errno;
      step.change.restore();
      throw SysError(code, "cannot move '{}' to '{}'", path, step.destination);
    }
    return fmt::format("Moved {} to {}", path, step.destination);
  }

  static void take_back(const Step& step) {
    if (step.moves()) ::rename(step.destination.c_str(), step.change.path().c_str());
    step.change.restore();
  }

  const ToolCall& call_;
  std::vector<Step> steps_;
};

}  // namespace

int main(int argc, char** argv) {
  return tool_main(
      argc, argv,
      {.description = description,
       .run = [](const ToolCall& call) { return ToolResult{.content = Plan(call).carry_out()}; },
       .preview = [](const ToolCall& call) { return Plan(call).diff(); }});
}
