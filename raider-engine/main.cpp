// raider-engine: holds a conversation with a model, in JSON Lines on stdin and stdout.
#include <malloc.h>

#include <cstdlib>

#include "common/raider/program.h"
#include "session.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [&](const Arguments& arguments) {
    Keys::wipe_arguments(argc, argv);
    // Each request frees its buffers. Given back to the kernel, the next would fault them in again.
    ::mallopt(M_MMAP_THRESHOLD, MiB);
    ::mallopt(M_TRIM_THRESHOLD, 2 * MiB);
    EngineFlags flags;
    bool deltas = false;
    std::string fallback;
    std::vector<Option> options = flags.options();
    options.push_back({"--deltas", "also print the text as it arrives", turn_on(deltas)});
    options.push_back(
        {"--fallback ENGINE:MODEL", "takes over when the retries are spent", store(fallback)});
    const auto words = parse_or_help("raider-engine [OPTIONS] < RECORDS", options, arguments);
    if (!words) return Exit::ok;
    if (!words->all.empty())
      throw UsageError("takes no words\nhint: send a 'message' record on standard input");

    Json settings = engine_options_from_environment();
    settings.merge(flags.assignments()).merge(flags.named());
    Session session(settings, fallback, deltas);
    // All is written. Taking the history and OpenSSL apart would only keep our caller waiting.
    std::_Exit(static_cast<int>(session.run()));
  });
}
