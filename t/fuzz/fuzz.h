#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "common/os/error.h"

namespace raider {

/// Each fuzzer defines this. Whatever it throws is a finding.
void fuzz(std::string_view input);

/// A property that does not hold is a finding.
void require(bool holds, const char* property);

/// Empty if `action` refuses its input the way that it should: with an Error.
template <class Action>
auto unless_refused(const Action& action) -> std::optional<decltype(action())> {
  try {
    return action();
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The first line and the rest, for a fuzzer that needs two texts.
std::pair<std::string_view, std::string_view> cut_first_line(std::string_view input);

/// The input as a network might deliver it: in short pieces, the same ones each time.
std::vector<std::string_view> pieces_of(std::string_view input);

}  // namespace raider
