#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// The pickers that an editor shows for a session: its mode, its model and the model's effort.
struct AcpConfigOptions {
  /// A picker whose value is empty is not offered.
  std::string mode;
  std::string model;
  std::string effort;
  /// The levels of effort for a model that `models` says nothing about.
  std::vector<std::string> efforts;
  /// The `models` of the runner's reply to the command of that name.
  Json models;

  /// The `configOptions` of the protocol.
  [[nodiscard]] Json to_json() const;
  /// Sets the picker `id`. Throws RpcError if it does not offer `value`.
  void choose(const std::string& id, const std::string& value);
};

}  // namespace raider
