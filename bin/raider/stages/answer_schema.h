#pragma once

#include <optional>
#include <string>

#include "common/os/capture.h"
#include "core/outcome.h"
#include "stages/output.h"

namespace raider {

/// --schema. The model is told in words and raider-validate is the judge, so it is the same on
/// every engine. The file is read once: nothing that the run writes can loosen it.
class AnswerSchema {
 public:
  /// With an empty path any answer fits. Throws UsageError.
  AnswerSchema(const std::string& path, Output& output);

  /// Returns the text that asks for such an answer, for the end of the system prompt.
  [[nodiscard]] std::string instructions() const;

  /// Completed, with its `output`; or failed, with what is wrong.
  [[nodiscard]] Outcome judge(const std::string& answer) const;
  /// What the model is told of an answer that has failed.
  static std::string correction(const Outcome& failure);
  static constexpr int max_corrections = 3;

 private:
  [[nodiscard]] Captured validate(const std::optional<std::string>& json) const;

  std::string text_;
};

}  // namespace raider
