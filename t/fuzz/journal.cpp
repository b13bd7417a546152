// A journal in any state of damage.
#include "event_text.h"
#include "fuzz.h"
#include "history.h"

namespace raider {
namespace {

void check_entries(std::string_view input) {
  JournalReader reader(Fd::in_memory(input));
  while (const auto entry = reader.next()) {
    require(entry->json().is_object(), "an entry is an object");
    if (const auto text = event_text(*entry))
      require(plain_text(*text) == *text, "what is shown is plain text");
  }
  require(reader.outline().last_seq() >= 0, "the count can go on");
  require(reader.damaged().empty() || !reader.notes().empty(), "damage is noted");
}

void check_history(std::string_view input, History::Depth depth) {
  JournalReader reader(Fd::in_memory(input));
  const std::vector<Json> records = History::read(reader, depth).records;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const bool follows_call = i > 0 && records[i - 1]["type"] == "tool.call";
    require(follows_call == (records[i]["type"] == "tool.result"), "calls and results pair up");
    if (follows_call)
      require(records[i]["call"].text() == records[i - 1]["call"].text(),
              "a result is that of its call");
  }
  require(records.empty() || records.back()["type"] != "tool.call", "the last call has a result");
}

}  // namespace

void fuzz(std::string_view input) {
  check_entries(input);
  check_history(input, History::Depth::answers);
  check_history(input, History::Depth::full);
}

}  // namespace raider
