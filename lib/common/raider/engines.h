#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// The wire formats, each a file in raider-engine/dialects/. The scripted model has none.
enum class DialectName { none, aki, anthropic, chat, gemini, ollama, responses };

/// What becomes of the reasoning in a chat reply.
enum class ChatReasoning { returned, refused, required };

/// A provider: a row of the table in engines.cpp. Whatever sets it apart from the others of its
/// dialect is a column here, so that no dialect asks for an engine's name.
struct EngineFacts {
  std::string_view name;
  DialectName dialect = DialectName::chat;
  /// The variable that holds its key, if it has one.
  std::string_view key_variable;
  std::string_view default_model;
  /// The engine whose models it serves in another dialect, and whose key it takes without a `url`.
  std::string_view same_service_as;
  /// The `dialect` by which a provider's manifest chooses it; empty if none can.
  std::string_view in_manifest;
  /// Without -e, the first such engine whose key is set is taken.
  bool is_chosen_by_key = false;
  std::string_view url;
  /// Ends every base URL; a user's may leave it out.
  std::string_view url_end;
  /// Of a completion, where the dialect has no say in it.
  std::string_view path;
  std::string_view output_limit_field = "max_tokens";
  /// Further fields of every request, as a JSON object.
  std::string_view fields;
  /// For a model that share/models.json does not list.
  int assumed_window = 128000;
  /// The request sets the window, so the assumed one is the real one.
  bool sets_window = false;
  bool needs_key = true;
  bool takes_images = true;
  bool takes_pdfs = false;
  /// It serves Claude, which caches a prompt only when asked to.
  bool takes_cache_control = false;
  bool reports_cost = false;

  // Chat.
  ChatReasoning reasoning = ChatReasoning::returned;
  bool needs_short_ids = false;
  bool needs_turn_after_results = false;
  /// From gpt-5.6 on, tools are refused unless reasoning is turned off.
  bool tools_exclude_reasoning = false;

  // Responses.
  /// It takes no reasoning items, no ids of items and no `parallel_tool_calls`.
  bool takes_plain_items_only = false;
};

std::span<const EngineFacts> engine_table();
/// In the order of the alphabet.
std::vector<std::string> engine_names();
/// Throws ConfigError if there is none of that name.
const EngineFacts& find_engine(std::string_view name);

}  // namespace raider
