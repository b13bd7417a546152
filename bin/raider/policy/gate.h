#pragma once

#include <functional>
#include <optional>
#include <string>

#include "policy/policy.h"
#include "stages/stages.h"

namespace raider {

/// Whoever answers questions. A run without one refuses what it would ask.
class Person {
 public:
  virtual ~Person() = default;
  [[nodiscard]] virtual bool is_there() const = 0;
  /// Waits for the `answer` command to the question just emitted; empty if none can come.
  virtual std::optional<Json> answer_to(const std::string& call) = 0;
};

/// Every tool call passes here: it applies the policy, asks, and emits the permission events.
class Gate {
 public:
  Gate(Stages& stages, Policy policy, Person* person)
      : stages_(stages), policy_(std::move(policy)), person_(person) {}

  /// Empty if the call may run, else what to tell the model. Sets what the launch may touch.
  std::optional<std::string> admit(Launch& launch);

  [[nodiscard]] const Policy& policy() const { return policy_; }
  /// The refusals since the last call of this.
  Json take_denied() { return std::exchange(denied_, Json::array()); }

 private:
  std::vector<CallPath> paths_of(const Launch& launch);
  std::optional<std::string> ask(const Launch& launch, const Decision& decision);
  [[nodiscard]] Json event(std::string_view type, const Launch& launch) const;
  std::string refuse(const Launch& launch, std::string_view by, const std::string& reason);

  Stages& stages_;
  Policy policy_;
  Person* person_;
  Json denied_ = Json::array();
};

}  // namespace raider
