#include "front/slash/mentions.h"

#include <algorithm>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "run/hooks/tool_hooks.h"
#include "run/tool_requests.h"

namespace raider {
namespace {

constexpr std::size_t searched = 64 * KiB;
constexpr std::size_t most_attached = 20;
constexpr std::size_t longest_path = 4096;
constexpr std::string_view blanks = " \t\r\n";

bool names_image(std::string_view path) {
  const std::string extension = lower_case(path.substr(path.rfind('.') + 1));
  return contains(path, ".") && is_among(extension, {"png", "jpg", "jpeg", "gif", "webp"});
}

/// The path at the start of `text` as terminals paste one: in quotes, or with backslashes.
std::string path_at(std::string_view text) {
  text = text.substr(0, longest_path);
  const char quote = text.starts_with('"') || text.starts_with('\'') ? text[0] : '\0';
  std::string path;
  for (std::size_t at = quote != '\0' ? 1 : 0; at < text.size(); ++at) {
    if (quote != '\0' ? text[at] == quote : blanks.find(text[at]) != std::string_view::npos) break;
    if (text[at] == '\\' && quote != '\'' && at + 1 < text.size()) ++at;
    path += text[at];
  }
  return path.starts_with("file://") ? replace_all(path.substr(7), "%20", " ") : path;
}

class Mentions {
 public:
  explicit Mentions(Conversation& conversation) : c_(conversation) {}

  void attach_all(std::string_view text, ExpandedPrompt& message) {
    const std::vector<std::string> paths = paths_in(text.substr(0, searched));
    for (std::size_t i = 0; i < std::min(paths.size(), most_attached); ++i) {
      try {
        attach(paths[i], fmt::format("attachment-{}", i + 1), message);
      } catch (const Error& error) {
        c_.stages.output.notice(fmt::format("'{}' is not attached: {}", paths[i], error.what()));
      }
    }
    if (paths.size() > most_attached)
      c_.stages.output.notice(
          fmt::format("only the first {} of {} files are attached", most_attached, paths.size()));
  }

 private:
  [[nodiscard]] std::string whole(const std::string& path) const {
    return path.starts_with("~/") ? c_.settings.resolved(path) : join_path(c_.gate.root(), path);
  }

  /// A sentence may end or go on right behind a path.
  [[nodiscard]] std::vector<std::string> paths_in(std::string_view text) const {
    std::vector<std::string> paths;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n(`", at)) < text.size();
         at = text.find_first_of(blanks, at)) {
      const bool is_marked = text[at] == '@';
      std::string path = path_at(text.substr(is_marked ? at + 1 : at));
      if (!is_marked || !exists(whole(path))) path.erase(path.find_last_not_of(".,;:!?)`") + 1);
      if (path.empty() || (!is_marked && !names_image(path)) || is_among(path, paths)) continue;
      if (exists(whole(path)))
        paths.push_back(path);
      else if (is_marked && contains(path, "/") && !contains(path, "://"))
        c_.stages.output.notice(
            fmt::format("there is no file '{}' to attach", one_line(path, 200)));
    }
    return paths;
  }

  void attach(const std::string& path, const std::string& call, ExpandedPrompt& message) {
    const bool is_folder = is_directory(whole(path));
    const Tool* tool = with_role(c_.tools.all(), is_folder ? "list_folder" : "show_file");
    if (tool == nullptr || tool->path_arguments.empty()) throw Error("no tool may read it");
    const bool is_image = !is_folder && names_image(path);
    if (is_image && c_.stages.engine.is_known_to_lack("images"))
      throw Error("the model takes no images");

    ToolInvocation invocation =
        c_.invocation(call, *tool, Json::object({{tool->path_arguments[0], whole(path)}}));
    std::string remarks;
    HookVerdict verdict = before_tool(c_.hooks, invocation, remarks);
    // Screenshots lie outside the project, and to drop one in is to allow it. Rules still hold.
    if (is_image && verdict.kind == HookVerdict::none && names_image(real_path(whole(path))))
      verdict.kind = HookVerdict::allow;
    if (c_.gate.admit(invocation, verdict)) return;  // `permission.denied` has said why.
    ToolResult result = call_quietly(c_, invocation);
    after_tool(c_.hooks, invocation, result, remarks);
    if (!result.ok()) throw Error("{}", result.content);

    c_.hide_secrets(result.content);
    message.text += "\n\n" + reminder(fmt::format("The user attached {}, as {} gives it:\n{}{}",
                                                  path, tool->name, result.content, remarks));
    for (const Json& image : result.images.items()) message.images.push(image);
    c_.stages.output.emit(record("file.attached", {{"path", path}}));
  }

  Conversation& c_;
};

}  // namespace

Prompt with_mentioned_files(Conversation& c, Prompt prompt) {
  prompt.render = [&c, text = prompt.text, render = prompt.render] {
    ExpandedPrompt message = render ? render() : ExpandedPrompt{text};
    Mentions(c).attach_all(text, message);
    return message;
  };
  return prompt;
}

}  // namespace raider
