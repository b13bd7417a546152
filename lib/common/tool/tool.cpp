#include "common/tool/tool.h"

#include <unistd.h>

#include <utility>

#include "common/os/fd.h"
#include "common/raider/options.h"
#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {
namespace {

void print_line(const std::string& text) { print(text + '\n'); }

/// The driver has checked this already, but a tool also runs without it.
void refuse_unknown(const ToolArguments& arguments, const Json& description) {
  for (const auto& [name, value] : arguments.json().members())
    if (!value.is_null() && !description["parameters"]["properties"].has(name))
      throw Error("unknown argument '{}'", name);
}

Exit run_call(const Tool& tool, const Json& description, bool stands_by) {
  const bool is_jsonl = description["protocol"] == "jsonl";
  ToolCall call(is_jsonl, stands_by);
  try {
    refuse_unknown(call.arguments, description);
    call.finish(tool.run(call));
  } catch (const Error& error) {
    if (!is_jsonl && !call.context.call.empty()) {  // the model knows which tool it called
      write_all(STDERR_FILENO, plain_text(error.what()) + '\n');
      return error.exit();
    }
    if (!is_jsonl || call.finished()) throw;
    call.finish({.content = error.what(), .failed = true});
  }
  return call.failed() ? Exit::failed : Exit::ok;
}

}  // namespace

ToolCall::ToolCall(bool is_jsonl, bool stands_by)
    : is_jsonl_(is_jsonl),
      context(stands_by ? await_context() : CallContext::from_environment()),
      arguments(read_value("the arguments")) {}

CallContext ToolCall::await_context() {
  CallContext given = CallContext::from(read_value("the context"));
  if (::chdir(given.root.c_str()) != 0) throw SysError("cannot enter '{}'", given.root);
  return given;
}

Json ToolCall::read_value(std::string_view what) {
  try {
    for (bool more = true;; more = input_.fill(STDIN_FILENO)) {
      if (const auto line = input_.next()) return Json::parse(*line);
      if (!more) throw Error("the input has ended");
    }
  } catch (const Error& error) {
    throw Error("cannot read {}: {}\nhint: give one JSON object on one line", what, error.what());
  }
}

void ToolCall::finish(const ToolResult& result) {
  if (std::exchange(finished_, true)) return;
  failed_ = result.failed;
  if (!is_jsonl_) return print_line(result.content);
  Json json = record("tool.result",
                     {{"status", failed_ ? "failed" : "succeeded"}, {"content", result.content}});
  if (!context.call.empty()) json.set("standby", program_invocation_name);
  write_record(STDOUT_FILENO, json.set_if_any("images", result.images));
}

Json ToolCall::request(const Json& request) {
  write_record(STDOUT_FILENO, request);
  return read_value("the answer");
}

Json ToolCall::demand(const Json& request) {
  Json answer = this->request(request);
  if (answer.has("error")) throw Error("{}", answer["error"].text());
  return answer;
}

int tool_main(int argc, char** argv, const Tool& tool) {
  return program_main(argc, argv, [&](const Arguments& words) {
    Json description = Json::parse(tool.description);
    bool describes = false;
    bool previews = false;
    bool stands_by = false;
    if (!words.empty()) {
      std::vector<Option> options{
          {"--describe", "print the description", turn_on(describes)},
          {"--standby", "read the context from stdin first", turn_on(stands_by)}};
      if (tool.preview) options.push_back({"--preview", "print the change", turn_on(previews)});
      const auto rest = parse_or_help(
          fmt::format("raider-tool-{} [OPTION] < ARGUMENTS", description["name"].text()), options,
          words);
      if (!rest) return Exit::ok;
      if (!rest->all.empty())
        throw UsageError("unexpected word '{}'\nhint: arguments are JSON on stdin", rest->all[0]);
    }
    if (describes)
      print_line(
          description.set("strict", true).set_if_any("preview", tool.preview != nullptr).dump());
    else if (previews)
      print(tool.preview(ToolCall(false)));
    else
      return run_call(tool, description, stands_by);
    return Exit::ok;
  });
}

}  // namespace raider
