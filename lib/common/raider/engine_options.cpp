#include "common/raider/engine_options.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

using enum EngineOption::Kind;

constexpr auto table = std::to_array<EngineOption>({
    {"api_key"},
    {"api_version", &EngineOptions::api_version},
    {"context_size", &EngineOptions::context_size, plain, 1},
    {"images", &EngineOptions::images},
    {"inference_geo", &EngineOptions::inference_geo},
    {"json_format", &EngineOptions::json_format},
    {"keep_alive", &EngineOptions::keep_alive},
    {"keyless", &EngineOptions::keyless},
    {"max_retries", &EngineOptions::max_retries},
    {"model"},
    {"parallel_tool_use", &EngineOptions::parallel_tool_use},
    {"pdfs", &EngineOptions::pdfs},
    {"preset", &EngineOptions::preset},
    {"prompt_cache", &EngineOptions::prompt_cache},
    {"prompt_cache_key", &EngineOptions::prompt_cache_key},
    {"prompt_cache_ttl", &EngineOptions::prompt_cache_ttl},
    {"reasoning_effort", &EngineOptions::effort},
    {"effort", &EngineOptions::effort},  // after its older name, so that it wins
    {"response_format", &EngineOptions::response_format},
    {"response_size", &EngineOptions::response_size, plain, 1},
    {"retry_delay", &EngineOptions::retry_delay},
    {"seed", &EngineOptions::seed, plain, -1},
    {"temperature", &EngineOptions::temperature},
    {"think_tag_filter", &EngineOptions::think_tag_filter},
    {"thinking", &EngineOptions::thinking},
    {"thinking_budget", &EngineOptions::thinking_budget, plain, -1},
    {"user_agent_timeout", &EngineOptions::user_agent_timeout, plain, 0.001},

    {"url", &EngineOptions::url, route},
    {"region", &EngineOptions::region, route},
    {"project", &EngineOptions::project, route},
    {"headers", &EngineOptions::headers, route},
    {"extra_body", &EngineOptions::extra_body, route},
    {"api_key_command", &EngineOptions::api_key_command, route},
    {"proxy", &EngineOptions::proxy, guarded},
    {"address", &EngineOptions::address, route},
    {"file", &EngineOptions::file, guarded},
    {"input_price", &EngineOptions::input_price, guarded},
    {"output_price", &EngineOptions::output_price, guarded},
    {"cache_read_price", &EngineOptions::cache_read_price, guarded},
    {"cache_write_price", &EngineOptions::cache_write_price, guarded},
});

/// Converts one option's value to the type of its member.
struct Reader {
  const EngineOption& option;
  Json value;

  void read(Json& target) const { target = value; }

  void read(std::string& target) const {
    if (!value.is_string() && !value.is_number()) refuse("a text");
    target = value.is_string() ? value.text() : value.dump();
  }

  void read(double& target) const {
    const auto number = value.is_number() ? value.number() : parse_number(value.text());
    if (!number || *number < option.least) refuse(fmt::format("a number from {}", option.least));
    target = *number;
  }

  void read(std::int64_t& target) const {
    double number = 0;
    read(number);
    if (number != std::floor(number) || number > 1e15) refuse("a whole number");
    target = static_cast<std::int64_t>(number);
  }

  void read(bool& target) const {
    const auto flag = parse_flag(value.is_string() ? value.text() : value.dump());
    if (!flag) refuse("true or false");
    target = *flag;
  }

  template <class Value>
  void read(std::optional<Value>& target) const {
    read(target.emplace());
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Error("the option '{}' must be {}, not {}", option.name, wanted,
                one_line(value.dump(), 60));
  }
};

void complete_response_format(EngineOptions& options) {
  Json& format = options.response_format;
  if (format.is_string()) format = Json::object({{"type", format}});
  if (!format.is_null() && !format["type"].is_string())
    Reader{{"response_format"}, format}.refuse("an object with a 'type'");
  if (format.is_null() && options.json_format) format = Json::object({{"type", "json_object"}});
}

}  // namespace

EngineOption::Type EngineOption::type() const {
  using enum Type;
  // In the order of the alternatives of `member`.
  return std::array{text, text, any, flag, flag, number, number, number, number}.at(member.index());
}

std::span<const EngineOption> engine_option_table() { return table; }

bool is_route_option(std::string_view name) {
  const auto* const option = std::ranges::find(table, name, &EngineOption::name);
  return option != table.end() && option->kind == route;
}

std::vector<std::string> effort_levels() { return {"off", "low", "medium", "high", "max"}; }

EngineOptions read_engine_options(const Json& options) {
  EngineOptions all;
  for (const EngineOption& option : table) {
    if (!options.has(option.name)) continue;
    std::visit(
        [&]<class Member>(Member member) {
          if constexpr (std::is_member_pointer_v<Member>)
            Reader{option, options[option.name]}.read(all.*member);
        },
        option.member);
  }
  complete_response_format(all);
  // Their values stay out of the message, since they may be secrets.
  for (const char* name : {"headers", "extra_body"})
    if (options.has(name) && !options[name].is_object())
      throw Error("the option '{}' must be a mapping of names to values", name);
  return all;
}

}  // namespace raider
