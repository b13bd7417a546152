// raider-encode: canonical events in; JSON, MessagePack, YAML or text for people out.
#include <unistd.h>

#include "common/os/signals.h"
#include "common/text/text.h"
#include "encode.h"
#include "encoder.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    sit_out_first_signal();
    EncodeSettings settings;
    FormatFlags formats;
    bool wants_text = false;
    bool takes_value = false;
    std::vector<Option> options = formats.options();
    options.insert(
        options.end(),
        {{"--text", "print the answer for a person", turn_on(wants_text)},
         {"--events", "copy the events unchanged", turn_on(settings.copies_events)},
         {"--value", "the input is one JSON value, not events", turn_on(takes_value)},
         {"--trace", "show each tool call on standard error", turn_on(settings.with_trace)},
         {"--questions", "show each permission.asked as a prompt",
          turn_on(settings.with_questions)},
         {"--deltas", "keep message.delta in a stream", turn_on(settings.with_deltas)},
         {"--answer-only", "a terminal too gets nothing but the answer",
          turn_on(settings.answer_only)},
         {"--quiet", "print no notes on standard error", turn_on(settings.is_quiet)},
         {"--no-color", "use no colours", turn_on(settings.without_color)}});
    const auto words =
        parse_or_help("raider-encode FORMAT [OPTION...] < EVENTS", options, arguments);
    if (!words) return Exit::ok;
    if (!words->all.empty())
      throw UsageError("unexpected argument '{}'\nhint: events come on standard input",
                       words->all[0]);
    settings.format = formats.chosen();
    if (int{settings.format.has_value()} + int{wants_text} + int{settings.copies_events} != 1)
      throw UsageError("exactly one format is needed\nhint: see 'raider-encode --help'");
    if (!takes_value) return encode_input(settings);
    if (!settings.format) throw UsageError("'--value' needs --json, --msgpack or --yaml");
    print(encode(Json::parse(read_all(STDIN_FILENO, 1024 * MiB, "standard input")),
                 *settings.format));
    return Exit::ok;
  });
}
