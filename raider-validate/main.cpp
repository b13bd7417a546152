// raider-validate: says where the JSON on stdin does not fit a JSON Schema.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "common/os/fd.h"
#include "common/raider/options.h"
#include "common/text/text.h"
#include "translate.h"
#include "validator.h"

using namespace raider;

namespace {

Translation load(const std::string& path, const Json& value) {
  try {
    const std::string text = read_all(Fd::open(path, O_RDONLY).get(), MiB, "the schema");
    return translate(Json::parse(without_bom(text)), value);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
}

/// valijson recurses once for each `$ref` on each level of the value: up to 100,000 times.
void widen_stack() {
  rlimit limit{};
  ::getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(120 * MiB, limit.rlim_max));
  ::setrlimit(RLIMIT_STACK, &limit);
}

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    bool only_schema = false;
    const auto words = parse_or_help(
        "raider-validate SCHEMA < JSON",
        {{"--check", "read no input; only check the schema", turn_on(only_schema)}}, arguments);
    if (!words) return Exit::ok;
    if (words->all.size() != 1) throw UsageError("exactly one schema is needed");
    if (only_schema) {
      for (const std::string& warning : load(words->all[0], {}).warnings) print(warning + '\n');
      return Exit::ok;
    }
    widen_stack();
    const Json value =
        with_whole_numbers(Json::parse(without_bom(read_all(STDIN_FILENO, 16 * MiB, "the input"))));
    const std::vector<std::string> problems = misfits(load(words->all[0], value).schema, value);
    for (const std::string& problem : problems) print(problem + '\n');
    return problems.empty() ? Exit::ok : Exit::failed;
  });
}
