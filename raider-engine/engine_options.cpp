#include "engine_options.h"

#include <cmath>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Each method leaves its target alone if the option is not set.
class Reader {
 public:
  explicit Reader(const Json& options) : options_(options) {}

  void text(std::string_view name, std::string& target) const {
    const Json value = options_[name];
    if (value.is_null()) return;
    if (!value.is_string() && !value.is_number()) refuse(name, "a text");
    target = value.is_string() ? value.text() : value.dump();
  }

  template <class Target>
  void number(std::string_view name, Target& target, double least) const {
    if (options_.has(name)) target = at_least(name, least);
  }

  template <class Target>
  void integer(std::string_view name, Target& target, double least) const {
    if (!options_.has(name)) return;
    const double value = at_least(name, least);
    if (value != std::floor(value) || value > 1e15) refuse(name, "a whole number");
    target = static_cast<std::int64_t>(value);
  }

  template <class Target>
  void flag(std::string_view name, Target& target) const {
    const Json value = options_[name];
    if (value.is_null()) return;
    const std::string word = lower_case(value.is_string() ? value.text() : value.dump());
    const bool is_on = is_among(word, {"true", "yes", "on", "y", "1"});
    if (!is_on && !is_among(word, {"false", "no", "off", "n", "0", ""}))
      refuse(name, "true or false");
    target = is_on;
  }

  [[noreturn]] void refuse(std::string_view name, std::string_view wanted) const {
    throw Error("the option '{}' must be {}, not {}", name, wanted,
                one_line(options_[name].dump(), 60));
  }

 private:
  [[nodiscard]] double at_least(std::string_view name, double least) const {
    const Json value = options_[name];
    const auto number = value.is_number() ? value.number() : parse_number(value.text());
    if (!number || *number < least) refuse(name, fmt::format("a number from {}", least));
    return *number;
  }

  const Json& options_;
};

Json response_format(const Json& options) {
  const Reader read(options);
  Json format = options["response_format"];
  if (format.is_string()) format = Json::object({{"type", format}});
  if (!format.is_null() && !format["type"].is_string())
    read.refuse("response_format", "an object with a 'type'");
  bool wants_json = false;
  read.flag("json_format", wants_json);
  return format.is_null() && wants_json ? Json::object({{"type", "json_object"}}) : format;
}

}  // namespace

EngineOptions read_engine_options(const Json& options) {
  const Reader read(options);
  EngineOptions all{.response_format = response_format(options),
                    .keep_alive = options["keep_alive"]};
  read.text("url", all.url);
  read.text("proxy", all.proxy);
  read.text("address", all.address);
  read.flag("keyless", all.keyless);
  read.number("user_agent_timeout", all.user_agent_timeout, 0.001);
  read.integer("max_retries", all.max_retries, 0);
  read.number("retry_delay", all.retry_delay, 0);
  read.text("file", all.file);
  read.number("temperature", all.temperature, 0);
  read.integer("response_size", all.response_size, 1);
  read.text("effort", all.reasoning_effort);
  read.text("reasoning_effort", all.reasoning_effort);
  read.integer("thinking_budget", all.thinking_budget, -1);
  read.text("thinking", all.thinking);
  read.flag("parallel_tool_use", all.parallel_tool_use);
  read.flag("think_tag_filter", all.think_tag_filter);
  read.text("api_version", all.api_version);
  read.text("inference_geo", all.inference_geo);
  read.flag("prompt_cache", all.prompt_cache);
  read.text("prompt_cache_ttl", all.prompt_cache_ttl);
  read.text("prompt_cache_key", all.prompt_cache_key);
  read.integer("seed", all.seed, -1);
  read.text("preset", all.preset);
  read.integer("context_size", all.context_size, 1);
  read.flag("images", all.images);
  read.flag("pdfs", all.pdfs);
  read.number("input_price", all.input_price, 0);
  read.number("output_price", all.output_price, 0);
  read.number("cache_read_price", all.cache_read_price, 0);
  read.number("cache_write_price", all.cache_write_price, 0);
  return all;
}

}  // namespace raider
