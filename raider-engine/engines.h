#pragma once

#include <string_view>

namespace raider {

struct Dialect;

/// What becomes of the reasoning in a chat reply.
enum class ChatReasoning { returned, refused, required };

/// A provider: a row of the table in engines.cpp. Whatever sets it apart from the others of its
/// dialect is a column here, so that no dialect asks for an engine's name.
struct Engine {
  std::string_view name;
  /// Null for the scripted model.
  const Dialect* dialect = nullptr;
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

/// Throws an Error if there is none of that name.
const Engine& find_engine(std::string_view name);

}  // namespace raider
