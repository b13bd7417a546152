#include "event_text.h"

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t long_field = 200;
constexpr std::size_t result_length = 100;

/// Those of the fields that the record has, on one line.
std::string fields(const Entry& entry, std::initializer_list<const char*> keys) {
  const Json json = entry.json();
  std::vector<std::string> texts;
  for (const char* key : keys)
    if (const Json value = json[key]; !value.is_null())
      texts.push_back(one_line(value.is_string() ? value.text() : value.dump(), long_field));
  return join(texts, " ");
}

std::string run_end(const Entry& entry) {
  const Json json = entry.json();
  std::string text = one_line(entry.status.value_or("unknown"), 40);
  if (json["elapsed"].is_number()) text += fmt::format(" after {:.1f} s", json["elapsed"].number());
  if (json.has("reason") || json.has("error")) text += ": " + fields(entry, {"reason", "error"});
  return text;
}

/// Further lines are indented, so that no text can pass for an entry.
std::string message(const Entry& entry) {
  return replace_all(trim(plain_text(entry.content.value_or(""))), "\n", "\n              ");
}

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("  {:<11} {}", one_line(label, 40), text);
}

}  // namespace

std::optional<std::string> event_text(const Entry& entry) {
  const std::string_view type = entry.type;
  if (type == "run.started")
    return fmt::format("\nrun {}: {}", one_line(entry.run.value_or("?"), 40),
                       fields(entry, {"engine", "model"}));
  if (type == "run.finished") return labelled("end", run_end(entry));
  if (type == "message")
    return labelled(entry.is_notification ? "notice" : entry.role, message(entry));
  if (type == "tool.call") return labelled("call", fields(entry, {"call", "name", "arguments"}));
  if (type == "tool.result")
    return labelled("result", fmt::format("{} {}: {}", one_line(entry.call, 40),
                                          one_line(entry.status.value_or("unknown"), 40),
                                          one_line(entry.content.value_or(""), result_length)));
  if (type == "permission.denied")
    return labelled("refused", fields(entry, {"call", "tool", "reason"}));
  if (type == "history.cleared") return labelled("history", "cleared");
  if (type == "history.compacted") return labelled("history", "compacted");
  if (type == "history.rewound")
    return labelled("history", "rewound to before " + fields(entry, {"before"}));
  if (type.starts_with("agent."))
    return labelled("agent", one_line(type.substr(6), 40) + ' ' +
                                 fields(entry, {"agent", "session", "status", "description",
                                                "message", "error"}));
  return std::nullopt;
}

}  // namespace raider
