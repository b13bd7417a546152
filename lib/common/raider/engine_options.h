#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// What -o and the config files may set. Whatever is empty here is not sent.
struct EngineOptions {
  // The way there.
  std::string url;
  std::string proxy;
  std::string address;
  std::string region;
  std::string project;
  /// These are objects, or null if they were not given.
  Json headers;
  Json extra_body;
  std::string api_key_command;
  bool keyless = false;
  /// A reasoning model may think this long before its first byte.
  double user_agent_timeout = 300;
  std::optional<std::int64_t> max_retries;
  double retry_delay = 0.5;
  std::string file;

  // The request.
  std::optional<double> temperature;
  std::optional<std::int64_t> response_size;
  /// An object in the form of the chat dialect, or null.
  Json response_format;
  bool json_format = false;
  std::string effort;
  std::optional<std::int64_t> thinking_budget;
  std::string thinking;
  std::optional<bool> parallel_tool_use;
  bool think_tag_filter = true;
  std::string api_version;
  std::string inference_geo;
  std::optional<bool> prompt_cache;
  std::string prompt_cache_ttl;
  std::string prompt_cache_key;
  std::optional<std::int64_t> seed;
  /// Seconds, or a text such as "10m".
  Json keep_alive;
  std::string preset;

  // In place of share/models.json.
  std::optional<std::int64_t> context_size;
  std::optional<bool> images;
  std::optional<bool> pdfs;
  std::optional<double> input_price;
  std::optional<double> output_price;
  std::optional<double> cache_read_price;
  std::optional<double> cache_write_price;

  /// The schema of `response_format`; null if it has none.
  [[nodiscard]] Json response_schema() const { return response_format["json_schema"]["schema"]; }
  [[nodiscard]] bool wants_json() const {
    return response_format["type"].text().starts_with("json");
  }
};

/// A row of the table that the engine reads its options by, and the driver checks them by.
struct EngineOption {
  template <class... Types>
  using MemberOf = std::variant<std::monostate, Types EngineOptions::*...>;
  enum class Type { any, text, flag, number };
  enum class Kind {
    plain,
    /// It needs trust, since it reads a file, sees all traffic or could undercut a cost limit.
    guarded,
    /// It needs trust and stays with its engine, since it holds a secret or says where one goes.
    route,
  };

  std::string_view name;
  /// Empty for `model` and `api_key`, which choose_engine takes.
  MemberOf<std::string, Json, bool, std::optional<bool>, double, std::optional<double>,
           std::int64_t, std::optional<std::int64_t>>
      member;
  Kind kind = Kind::plain;
  double least = 0;
  bool needs_trust = kind != Kind::plain;

  [[nodiscard]] Type type() const;
};

std::span<const EngineOption> engine_option_table();
bool is_route_option(std::string_view name);

/// The levels that --effort offers, from the lowest.
std::vector<std::string> effort_levels();

/// Throws an Error that names an option of the wrong type. Unknown ones are ignored.
EngineOptions read_engine_options(const Json& options);

}  // namespace raider
