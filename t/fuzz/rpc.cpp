// The commands of raider --rpc, a line each.
#include "common/json/jsonl.h"
#include "front/rpc_command.h"
#include "fuzz.h"

namespace raider {
namespace {

void check_in_turn(const rpc::InTurn& command, const Json& record) {
  // The server keeps it as text, and takes no Error when its turn has come.
  const rpc::Command again = rpc::parse_command(Json::parse(record.dump()));
  require(std::get<rpc::InTurn>(again).index() == command.index(), "it is the same after its wait");
  if (const auto* servers = std::get_if<rpc::Servers>(&command))
    require(servers->by_name.is_object(), "servers have names");
  const auto* prompt = std::get_if<rpc::Prompt>(&command);
  if (prompt == nullptr) return;
  require(!trim(prompt->content).empty() || !prompt->images.empty(), "no prompt is empty");
  for (const Json& image : prompt->images.items())
    require(image["media_type"].is_string() && image["data"].is_string(), "an image is whole");
}

void check_at_once(const rpc::AtOnce& command) {
  if (const auto* set = std::get_if<rpc::SetMode>(&command))
    require(mode_named(name_of(set->mode)) == set->mode, "a mode is a known one");
  if (const auto* steer = std::get_if<rpc::Steer>(&command))
    require(rpc::parse_command(record("prompt", {{"content", steer->content}})).index() == 0,
            "a message can stand as a prompt");
}

}  // namespace

void fuzz(std::string_view input) {
  for (const std::string& line : split(input, '\n')) {
    const auto record = unless_refused([&] { return parse_record(line); });
    if (!record) continue;
    const auto command = unless_refused([&] { return rpc::parse_command(*record); });
    if (!command) continue;
    if (const auto* in_turn = std::get_if<rpc::InTurn>(&*command))
      check_in_turn(*in_turn, *record);
    else if (const auto* at_once = std::get_if<rpc::AtOnce>(&*command))
      check_at_once(*at_once);
  }
}

}  // namespace raider
