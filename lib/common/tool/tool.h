#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/tool/call.h"

namespace raider {

struct ToolResult {
  std::string content;
  bool failed = false;
  /// [{media_type, data}]; needs the jsonl protocol.
  Json images;
};

/// One call of a tool: what it was given, and its line to the caller. See raider-tools(7).
class ToolCall {
  // Before `context` and `arguments`, which are read from it.
  LineBuffer input_;
  bool is_jsonl_;
  bool finished_ = false;
  bool failed_ = false;

  Json read_value(std::string_view what);
  CallContext await_context();

 public:
  /// Reads the arguments from stdin; one that `stands_by` reads its context there first.
  explicit ToolCall(bool is_jsonl, bool stands_by = false);

  const CallContext context;
  const ToolArguments arguments;

  /// Gives the result. A jsonl tool may call this itself and live on; later results are dropped.
  void finish(const ToolResult& result);
  /// Prints a `request.*` record and blocks until its `tool.answer`. For jsonl tools.
  Json request(const Json& request);
  /// Asks as `request` does, but throws a refusal as an Error with its text.
  Json demand(const Json& request);

  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] bool failed() const { return failed_; }
};

struct Tool {
  /// The JSON that --describe prints, laid out freely.
  std::string_view description;
  /// An exception is a failed result.
  std::function<ToolResult(ToolCall&)> run;
  /// What `run` would change. Having one adds `"preview":true` to the description.
  std::function<std::string(const ToolCall&)> preview;
};

/// The whole `main` of a tool.
int tool_main(int argc, char** argv, const Tool& tool);

}  // namespace raider
