// raider-tool-perl_eval: runs Perl code. It never installs anything.
#include "common/tool/job.h"
#include "common/tool/parent.h"
#include "perl.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "perl_eval",
  "description": "Run Perl code in the root, with the project's library in PERL5LIB.",
  "parameters": {"type": "object", "required": ["code"], "properties": {
    "code": {"type": "string"},
    "stdin": {"type": "string"},
    "timeout": {"type": "integer", "description": "Seconds; default 60, at most 600"}}},
  "effect": "code", "group": "perl", "timeout": 610
})";

Json last_line(std::string_view output) {
  const std::string_view text = output.substr(0, output.find_last_not_of('\n') + 1);
  return text.empty() ? Json() : Json(shortened(std::string(text.substr(text.rfind('\n') + 1))));
}

ToolResult evaluate(const ToolCall& call) {
  const std::string code = call.arguments.filled_text("code");
  if (code.size() > max_argument_size)
    throw Error("the code is longer than 128 KiB\nhint: write it to a file and run that");
  const Captured done =
      run_perl(call.context, Library::of(call.context),
               {.argv = {"perl", "-e", code},
                .input = call.arguments.text("stdin", ""),
                .seconds = bounded_timeout(call.arguments.integer("timeout", 0), 60)});
  Json fields = Json::object({{"stdout", shortened(done.out)},
                              {"stderr", shortened(done.err)},
                              {"exit_code", done.timed_out ? -1 : done.status.shell_code()},
                              {"return_value", last_line(done.out)}});
  if (contains(done.err, ".pm in @INC"))
    fields.set("hint", "a module is missing; perl_cpanm installs it");
  return perl_result(done, fields);
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, evaluate}); }
