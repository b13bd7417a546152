#pragma once

#include <string>
#include <variant>

#include "common/json/json.h"
#include "core/mode.h"
#include "front/set_up.h"

/// The commands of raider-rpc(7), without their `id`.
namespace raider::rpc {

struct Prompt {
  std::string content;
  Json images;
  bool is_literal = false;
  bool wants_previews = false;
  bool has_mentions = false;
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
struct Stats {};
struct Configure {
  std::string model;
  std::string effort;
};
struct Models {};
struct SetUp {
  SetUpAnswers answers;
};
using InTurn =
    std::variant<Prompt, Clear, Trust, Servers, Tools, Call, Stats, Configure, Models, SetUp>;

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
struct NextMode {};
struct Status {};
using AtOnce = std::variant<Steer, Cancel, Answer, SetMode, NextMode, Status>;

/// It acts at once, and its reply comes when the search has ended.
struct Files {
  std::string query;
};

using Command = std::variant<InTurn, AtOnce, Files>;

/// Throws an Error that says what is wrong with the record.
Command parse_command(const Json& record);

}  // namespace raider::rpc
