#include "replay_model.h"

#include <fcntl.h>

#include <cstdio>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// A journal or a stream may hold any type. In a line that a person wrote, it is a typing mistake.
void check_handwritten(const Json& line) {
  const std::string type = line["type"].text();
  if (type == "message") static_cast<void>(line.string("content"));
  const bool is_known =
      is_among(type,
               {"message", "message.delta", "reasoning.delta", "model.turn", "model.unfinished",
                "model.usage", "tool.call", "tool.result", "system", "tools", "notice", "clear"}) ||
      is_among(type.substr(0, type.find('.') + 1), {"history.", "run.", "session.", "turn."});
  if (!is_known)
    throw Error("unknown type '{}'\nhint: a turn is made of model.turn, tool.call and message",
                one_line(type, 40));
}

/// Renames the first script of a folder that is not played yet, and gives its new path. Of two
/// engines that try the same one, only one succeeds.
std::string take_next_script(const std::string& folder) {
  for (const std::string& name : list_directory(folder)) {
    if (!name.ends_with(".jsonl")) continue;
    const std::string path = join_path(folder, name);
    std::string played = path + ".played";
    if (std::rename(path.c_str(), played.c_str()) == 0) return played;
    if (errno != ENOENT) throw SysError("cannot mark '{}' as played", path);
  }
  throw Error("the folder '{}' has no more scripts\nhint: each run takes one *.jsonl file", folder);
}

Conversation read_script(const std::string& path) {
  Conversation script;
  const Fd file = Fd::open(path, O_RDONLY);
  try {
    read_records(file.get(), [&](const Json& line) {
      if (!line.has("time") && !line.has("v")) check_handwritten(line);
      // A result only ends a turn here, and what the model forgot it has still said.
      if (line["type"] == "tool.result")
        script.add(record("model.usage"));
      else if (is_among(line["type"].text(), {"message", "model.turn", "model.usage", "tool.call"}))
        script.add(line);
    });
  } catch (const Error& error) {
    throw Error("cannot replay '{}': {}", path, error.what());
  }
  return script;
}

}  // namespace

ReplayModel::ReplayModel(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw Error("nothing to replay\nhint: name a journal with -o file=PATH");
}

Reply ReplayModel::reply(const Endpoint& /*endpoint*/, const Conversation& /*conversation*/,
                         const Listener& listener) {
  if (!script_) {
    // The runs of a pipeline start together, but make their first requests in order.
    if (is_directory(path_)) path_ = take_next_script(path_);
    script_ = read_script(path_);
  }
  while (next_ < script_->messages().size()) {
    const Message& turn = script_->messages()[next_++];
    if (turn.role != Role::assistant) continue;
    Reply reply{.text = turn.text.text()};
    // A call that was unusable then must not run now.
    for (const Call& call : turn.calls)
      reply.calls.push_back(
          {call.id.text(), call.given_name, call.invalid.empty() ? call.arguments : "[]"});
    if (!reply.text.empty()) listener.on_text(reply.text);
    return reply;
  }
  throw Error("the script '{}' has no more turns", path_);
}

std::vector<ListedModel> ReplayModel::list(const Endpoint& endpoint, const Listener& /*listener*/) {
  return {{.id = endpoint.model}};
}

}  // namespace raider
