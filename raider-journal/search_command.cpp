#include "commands.h"
#include "summary.h"

namespace raider {
namespace {

/// Gives the text around `wanted`, which is in lower case, or nothing if it is not there.
std::string excerpt(std::string_view text, const std::string& wanted) {
  const std::size_t at = lower_case(text).find(wanted);
  if (at == std::string::npos) return "";
  const std::string_view before = last_characters(text.substr(0, at), 30);
  return one_line(first_characters(text.substr(at - before.size()), 1000), 80 + wanted.size());
}

std::string match_in(const Entry& entry, const std::string& wanted) {
  if (entry.type == "message") return excerpt(entry.content.value_or(""), wanted);
  if (entry.type != "tool.call") return "";
  for (const auto& [name, value] : entry.json()["arguments"].members())
    if (std::string match = excerpt(value.text(), wanted); !match.empty()) return match;
  return "";
}

}  // namespace

Exit search_command(const Arguments& arguments) {
  const auto line = CommandLine::parse({.name = "search", .operand = "TEXT"}, arguments);
  if (!line) return Exit::ok;
  if (trim(line->reference).empty()) throw UsageError("the text to search for is empty");
  const std::string wanted = lower_case(line->reference);
  Summaries sessions = Summaries::of(line->root, [&](const Store& store, const std::string& id) {
    std::string match;
    Summary summary = Summary::of(store, id, [&](const Entry& entry) {
      if (match.empty()) match = match_in(entry, wanted);
    });
    summary.match = match;
    return summary;
  });
  std::erase_if(sessions.all, [](const Summary& summary) { return summary.match.empty(); });
  sessions.print(*line);
  return sessions.all.empty() ? Exit::failed : sessions.exit;
}

}  // namespace raider
