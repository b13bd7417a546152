#pragma once

#include <string>
#include <variant>

#include "common/json/json.h"
#include "core/mode.h"

/// The commands of raider-rpc(7), without their `id`.
namespace raider::rpc {

struct Prompt {
  std::string content;
  Json images;
  bool is_literal = false;
  bool wants_previews = false;
};
struct Clear {};
struct Trust {};
struct Servers {
  Json by_name;
};
struct Tools {};
struct Call {
  std::string name;
  Json arguments;
};
using InTurn = std::variant<Prompt, Clear, Trust, Servers, Tools, Call>;

struct Steer {
  std::string content;
};
struct Cancel {};
struct Answer {
  std::string call;
  /// Which of them count depends on the question.
  Json members;
};
struct SetMode {
  Mode mode;
};
struct Status {};
using AtOnce = std::variant<Steer, Cancel, Answer, SetMode, Status>;

using Command = std::variant<InTurn, AtOnce>;

/// Throws an Error that says what is wrong with the record.
Command parse_command(const Json& record);

}  // namespace raider::rpc
