#include "set_up.h"

#include "common/json/jsonl.h"
#include "menu.h"

namespace raider {

Json SetUp::command() const {
  Json command = record("setup");
  for (const auto& [name, value] : answers_) command.set(name, value);
  return command;
}

bool SetUp::ask(const Json& reply, Console& console) {
  const std::string name = reply["missing"].text();
  // An answer that was no good is asked for again.
  if (!answers_.empty() && answers_.back().first == name) answers_.pop_back();
  if (const auto value = pick(Menu::from(reply["menu"]), console)) {
    answers_.emplace_back(name, *value);
    return true;
  }
  if (answers_.empty() || console.must_leave() || console.input().has_ended()) return false;
  answers_.pop_back();
  return true;
}

}  // namespace raider
