#pragma once

#include <string>

#include "common/raider/engine_choice.h"
#include "message.h"
#include "model_facts.h"

namespace raider {

/// Where requests go and what they ask for.
struct Endpoint {
  EngineFacts engine;
  std::string model;
  /// Without a final slash, and without the `query` that a user's may have.
  std::string url;
  std::string query;
  std::string key;
  EngineOptions options;
  ModelFacts facts;

  [[nodiscard]] bool is_scripted() const { return engine.dialect == DialectName::none; }
  [[nodiscard]] Author author() const { return {std::string(engine.name), model}; }
  [[nodiscard]] bool wrote(const Message& message) const {
    return message.author.engine == engine.name && message.author.model == model;
  }
  [[nodiscard]] bool takes(const Attachment& attachment) const;
  /// The `cache_control` to send; null for none.
  [[nodiscard]] Json cache_control() const;
  /// How to give this engine a key, as the object of "set".
  [[nodiscard]] std::string key_source() const;
  /// These throw an Error if a request would lack it.
  void require_key() const;
  void require_model() const;
};

/// Throws an Error that names a bad option. The key and the model may still be missing.
Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys);

}  // namespace raider
