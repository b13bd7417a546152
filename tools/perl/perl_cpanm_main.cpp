// raider-tool-perl_cpanm: installs a module into the project's library.
#include <algorithm>
#include <cctype>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/project_directory.h"
#include "perl.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "perl_cpanm",
  "description": "Install a CPAN module into the project's library.",
  "parameters": {"type": "object", "required": ["module"], "properties": {
    "module": {"type": "string", "description": "Name or Name@version"},
    "options": {"type": "object", "properties": {
      "test": {"type": "boolean", "description": "Default true"},
      "force": {"type": "boolean"},
      "from": {"type": "string", "description": "A mirror"},
      "target": {"type": "string", "description": "Another library folder"}}}}},
  "effect": "code", "group": "perl", "timeout": 310
})";

bool is_made_of(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](unsigned char c) {
    return std::isalnum(c) != 0 || marks.find(static_cast<char>(c)) != std::string_view::npos;
  });
}

/// The name goes into the cpanfile, which is Perl code, and must not pass for an option.
std::string name_in(const std::string& module) {
  std::string name = module.substr(0, module.find_first_of("@~"));
  if (name.empty() || !is_made_of(name, ":_") || !is_made_of(module, ":_@~.<>=!, "))
    throw Error("'{}' is no module\nhint: give a name such as JSON::PP or JSON::PP@4.16", module);
  return name;
}

Library prepare_library(const CallContext& context, const std::string& target) {
  Library library = Library::of(context, target);
  if (is_among("..", split(target, '/')) || !is_within(library.path, library.project))
    throw Error("cannot install into '{}': the target must lie in '{}', without '..'",
                target.empty() ? library.path : target, library.project);
  if (is_within(library.path, join_path(library.project, ".raider")))
    ProjectDirectory::create(library.project);  // for its .gitignore
  return library;
}

void note_requirement(const CallContext& context, const Library& library, const std::string& name) {
  make_directories(library.path);
  const std::string path = join_path(library.path, "cpanfile");
  const std::string line = fmt::format("requires '{}'", name);
  std::string text = read_file_if_exists(path).value_or("");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (!contains(text, line)) write_atomically(path, text + line + ";\n");
  if (const std::string version = join_path(library.path, "perl-version"); !exists(version))
    write_atomically(
        version,
        run_perl(context, library, {.argv = {"perl", "-e", "printf qq(%vd\\n), $^V"}}).out);
}

/// From the last "Successfully installed NAME-VERSION": the dependencies come first.
Json installed_version(const std::string& output) {
  const std::string_view lead = "Successfully installed ";
  const std::size_t place = output.rfind(lead);
  if (place == std::string::npos) return {};
  const std::string release = output.substr(0, output.find_first_of(" \n", place + lead.size()));
  return release.substr(release.find_last_of("- ") + 1);
}

ToolResult install(const ToolCall& call) {
  const std::string module = call.arguments.text("module");
  const std::string name = name_in(module);
  const ToolArguments options(call.arguments.has("options") ? call.arguments.json()["options"]
                                                            : Json::object());
  const Library library = prepare_library(call.context, options.text("target", ""));
  std::vector<std::string> argv{"cpanm", "--local-lib", library.path};
  if (!options.flag("test", true)) argv.emplace_back("--notest");
  if (options.flag("force")) argv.emplace_back("--force");
  if (options.has("from")) argv.insert(argv.end(), {"--from", options.filled_text("from")});
  argv.push_back(module);

  const Captured done = run_perl(call.context, library, {.argv = argv, .seconds = 300});
  if (done.ok()) note_requirement(call.context, library, name);
  return perl_result(done,
                     Json::object({{"installed", done.ok()},
                                   {"target", library.path},
                                   {"version", done.ok() ? installed_version(done.out) : Json()},
                                   {"stdout", shortened(done.out)},
                                   {"stderr", shortened(done.err)}}));
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, install}); }
