#pragma once

#include <cstdint>

#include "conversation.h"

namespace raider {

/// Only the provider can count tokens. These are estimates from sizes.
inline constexpr std::int64_t bytes_per_token = 4;

std::int64_t tokens_in(const Message& message);
std::int64_t tokens_in(const Messages& messages);

struct TokenEstimate {
  std::int64_t system = 0;
  std::int64_t tools = 0;
  std::int64_t messages = 0;

  explicit TokenEstimate(const Conversation& conversation);
  [[nodiscard]] std::int64_t total() const { return system + tools + messages; }
};

}  // namespace raider
