#include "command_line.h"

#include <unistd.h>

#include <climits>

#include "common/encoding/encode.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {

Option root_option(std::string& root) {
  return {"-r, --root DIR", "the project (default: the current directory)", store(root)};
}

Option status_option(std::optional<int>& fd) {
  return {"--status-fd N", "report to a program on this descriptor",
          [&fd](const std::string& text) {
            const std::int64_t number = parse_integer(text).value_or(-1);
            if (number <= STDOUT_FILENO || number > INT_MAX)
              throw UsageError("'--status-fd' needs a descriptor from 2 up, not '{}'", text);
            fd = static_cast<int>(number);
          }};
}

std::optional<CommandLine> CommandLine::parse(Grammar grammar, const Arguments& arguments) {
  CommandLine line{.root = "."};
  FormatFlags formats;
  std::vector<Option>& options = grammar.options;
  options.push_back(root_option(line.root));
  if (grammar.has_documents)
    for (Option& option : formats.document_options()) options.push_back(std::move(option));
  const auto words = parse_or_help(fmt::format("raider-journal {}{}{} [OPTION...]", grammar.name,
                                               grammar.operand.empty() ? "" : " ", grammar.operand),
                                   options, arguments);
  if (!words) return std::nullopt;

  const std::size_t wanted = grammar.operand.empty() ? 0 : 1;
  if (words->all.size() > wanted) throw UsageError("unexpected argument '{}'", words->all[wanted]);
  if (words->all.size() < wanted)
    throw UsageError(
        "'{}' needs {}", grammar.name,
        grammar.operand == "ID" ? "a session id\nhint: see 'raider session list'" : "a text");
  if (!is_directory(line.root)) throw UsageError("no such directory '{}'", line.root);
  if (wanted > 0) line.reference = words->all[0];
  if (formats.chosen()) line.encoding = formats.chosen()->encoding;
  line.root = real_path(line.root);
  return line;
}

void CommandLine::answer(Json document, std::string_view text) const {
  if (encoding)
    print(encode_document(document.set("version", format_version), *encoding));
  else
    print(text);
}

}  // namespace raider
