#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// The wire formats, each a file in raider-engine/dialects/. The scripted model has none.
enum class DialectName { none, aki, anthropic, chat, gemini, ollama, responses };

/// How a chat request says how hard to think: `reasoning_effort`, `reasoning.effort`, or the first
/// with a `thinking` member that turns it off.
enum class ChatEffort { flat, nested, switched };

/// A provider: a row of the table in engines.cpp. Whatever sets it apart from the others of its
/// dialect is a column here, so that no dialect asks for an engine's name.
struct EngineFacts {
  std::string_view name;
  DialectName dialect = DialectName::chat;
  /// The variable that holds its key, if it has one.
  std::string_view key_variable;
  /// Further variables of its vendor's SDK, as words OPTION=VARIABLE. `token` is a bearer token.
  std::string_view variables;
  std::string_view default_model;
  /// Lists short names of models as words ALIAS=MODEL.
  std::string_view model_aliases;
  /// The engine whose models it serves in another dialect, and whose key it takes without a `url`.
  std::string_view same_service_as;
  /// The engine whose requests it sends when it has no `url`.
  std::string_view without_url;
  /// The `dialect` by which a provider's manifest chooses it; empty if none can.
  std::string_view in_manifest;
  /// This and `url_end` may hold {region} and {project}.
  std::string_view url;
  /// Ends every base URL; a user's may leave it out.
  std::string_view url_end;
  /// This is the path of a completion, where the dialect has no say in it. It may hold {model}.
  std::string_view path;
  /// Carries the key; empty if the body does.
  std::string_view key_header = "Authorization";
  /// With this service's name, AWS credentials can sign in the place of a key.
  std::string_view aws_service;
  std::string_view output_limit_field = "max_tokens";
  /// Tells the provider which requests share a cached prompt.
  std::string_view cache_key_field;
  /// Further fields of every request, as a JSON object.
  std::string_view fields;
  /// This window is assumed for a model that share/models.json does not list.
  int assumed_window = 128000;
  /// The request sets the window, so the assumed one is the real one.
  bool sets_window = false;
  /// Local servers speak as this engine, so the server is asked for the default model.
  bool may_be_local = false;
  bool needs_key = true;
  bool takes_images = true;
  bool takes_pdfs = false;
  /// It serves Claude, which caches a prompt only when asked to.
  bool takes_cache_control = false;
  bool reports_cost = false;
  bool needs_alternating_roles = false;
  /// It answers a prompt that is too long with status 400 and no words.
  bool overflows_silently = false;

  // Chat.
  ChatEffort effort = ChatEffort::flat;
  /// Every earlier turn must have a `reasoning_content`, if only an empty one.
  bool needs_reasoning_back = false;
  bool needs_short_ids = false;
  /// Its own limit of a reply is too low to write a file.
  bool needs_output_limit = false;

  // Messages.
  /// A cloud's copy of the API, which has no top-level `cache_control` and no beta features.
  bool is_cloud_copy = false;

  // Responses.
  /// It takes no reasoning items, no ids of items and no `parallel_tool_calls`.
  bool takes_plain_items_only = false;
};

/// Without -e, the first engine whose key is set is taken.
std::span<const EngineFacts> engine_table();
/// Returns the names of all engines, in the order of the alphabet.
std::vector<std::string> engine_names();
/// Throws ConfigError if there is none of that name.
const EngineFacts& find_engine(std::string_view name);

/// Returns the model that an alias such as "opus" stands for, and any other name as it is.
std::string full_model_name(const EngineFacts& engine, const std::string& name);

}  // namespace raider
