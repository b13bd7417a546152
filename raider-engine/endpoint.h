#pragma once

#include <set>
#include <string>

#include "common/raider/engine_choice.h"
#include "effort.h"
#include "message.h"

namespace raider {

/// What requests go without, or do differently, because their provider has refused them.
struct Concessions {
  /// Paths such as "reasoning.summary".
  std::set<std::string, std::less<>> refused_fields;
  std::set<std::string, std::less<>> withdrawn_tools;
  bool alternates_roles = false;
};

/// Where requests go and what they ask for.
struct Endpoint {
  EngineFacts engine;
  /// The engine whose requests are sent. Only that one can read what is opaque in the replies.
  std::string_view speaks_as = engine.name;
  std::string model;
  /// The URL has no final slash, and lacks the `query` that a user's may have.
  std::string url;
  std::string query;
  std::string key;
  EngineOptions options;
  ModelFacts facts;
  Concessions concessions;

  [[nodiscard]] bool is_scripted() const { return engine.dialect == DialectName::none; }
  [[nodiscard]] Author author() const { return {std::string(speaks_as), model}; }
  [[nodiscard]] bool wrote(const Message& message) const {
    return message.author.engine == speaks_as && message.author.model == model;
  }
  [[nodiscard]] bool takes(const Attachment& attachment) const;
  [[nodiscard]] bool allows(std::string_view field) const {
    return !concessions.refused_fields.contains(field);
  }
  /// Whether it is likely a model that the user runs, rather than a vendor's.
  [[nodiscard]] bool is_local() const {
    return engine.may_be_local && !facts.is_listed && (!options.url.empty() || !engine.needs_key);
  }
  [[nodiscard]] Effort effort() const { return choose_effort(facts, options); }
  /// Puts in {region}, {project} and {model}. Throws an Error if one is missing or unfit for a URL.
  [[nodiscard]] std::string filled(std::string_view pattern) const;
  void set_model(const std::string& name);
  /// The `cache_control` to send; null for none.
  [[nodiscard]] Json cache_control() const;
  /// How to give this engine a key, as the object of "set".
  [[nodiscard]] std::string key_source() const;
  /// Throws an Error if a request would lack it.
  void require_model() const;
};

/// Throws an Error that names a bad option. The key and the model may still be missing.
Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys);

}  // namespace raider
