// raider-tool-perl_check: whether Perl code compiles.
#include "perl.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "perl_check",
  "description": "Check that Perl code compiles (perl -c). BEGIN blocks and use lines do run.",
  "parameters": {"type": "object", "required": ["code"], "properties": {"code": {"type": "string"}}},
  "effect": "code", "group": "perl"
})";

ToolResult check(const ToolCall& call) {
  const Captured done =
      run_perl(call.context, Library::of(call.context),
               {.argv = {"perl", "-c"}, .input = call.arguments.text("code"), .seconds = 30});
  return perl_result(done,
                     Json::object({{"valid", done.ok()},
                                   {"syntax_error", done.ok() ? Json() : shortened(done.err)}}));
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, check}); }
