#pragma once

#include <optional>
#include <string>

#include "common/json/json.h"

namespace raider {

/// How a run ended. Thrown to end one from wherever it waits.
struct Outcome {
  enum class Status { completed, failed, cancelled, interrupted };

  Status status = Status::completed;
  std::string reason;
  /// The answer, the error or the signal's name, as the status has it.
  std::string text;
  /// The answer as JSON, where a schema asked for that.
  std::optional<Json> output;

  static Outcome completed(std::string answer) { return {.text = std::move(answer)}; }
  static Outcome failed(std::string reason, std::string error) {
    return {Status::failed, std::move(reason), std::move(error)};
  }
  static Outcome cancelled(std::string reason) { return {Status::cancelled, std::move(reason)}; }
  static Outcome interrupted(int signal);

  [[nodiscard]] bool is_completed() const { return status == Status::completed; }
  [[nodiscard]] std::string_view status_name() const;
  /// The start of `run.finished`.
  [[nodiscard]] Json event(double elapsed) const;
};

}  // namespace raider
