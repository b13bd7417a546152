#include "common/tool/call.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {

CallContext CallContext::from_environment() {
  return from(Json::try_parse(get_env("RAIDER_CONTEXT").value_or("{}")).value_or(Json()));
}

CallContext CallContext::from(const Json& json) {
  if (!json.is_object()) throw Error("RAIDER_CONTEXT is not a JSON object");
  CallContext context{.call = json["call"].text(),
                      .root = json["root"].text(),
                      .roots = json["roots"].strings(),
                      .approved = json["approved"].strings(),
                      .excluded = json["excluded"].strings(),
                      .interactive = json["interactive"].flag(),
                      .all = json};
  if (context.roots.empty()) context.roots.push_back(real_path(context.root));
  context.root = context.roots.front();
  return context;
}

std::string CallContext::resolve_in_roots(std::string_view path) const {
  std::string real = real_path(join_path(root, path));
  const auto holds = [&](const std::string& directory) { return is_within(real, directory); };
  if (std::ranges::any_of(roots, holds) || std::ranges::any_of(approved, holds)) return real;
  throw Error("cannot use '{}': it is outside {}", path, join(roots, ", "));
}

std::size_t CallContext::result_size(std::size_t usual) const {
  // A token is about four characters, so that this is a quarter of the window.
  constexpr std::int64_t least = 4000;
  if (!all.has("window")) return usual;
  return std::min(usual, static_cast<std::size_t>(std::max(all["window"].integer(), least)));
}

ToolArguments::ToolArguments(Json object) : object_(std::move(object)) {
  if (!object_.is_object()) throw Error("the arguments are not a JSON object");
}

std::string ToolArguments::text(std::string_view name) const {
  if (!has(name)) throw Error("missing argument '{}'", name);
  if (!object_[name].is_string()) throw Error("argument '{}' must be a string", name);
  return object_[name].text();
}

std::string ToolArguments::text(std::string_view name, std::string_view fallback) const {
  return has(name) ? text(name) : std::string(fallback);
}

std::string ToolArguments::filled_text(std::string_view name) const {
  std::string value = text(name);
  if (trim(value).empty()) throw Error("argument '{}' is empty", name);
  return value;
}

std::int64_t ToolArguments::integer(std::string_view name, std::int64_t fallback) const {
  constexpr double largest = 1e15;  // so that sums of arguments cannot overflow
  if (!has(name)) return fallback;
  const double number = object_[name].number();
  if (!object_[name].is_number() || number != std::floor(number))
    throw Error("argument '{}' must be an integer", name);
  return static_cast<std::int64_t>(std::clamp(number, -largest, largest));
}

std::size_t ToolArguments::count(std::string_view name, std::size_t fallback) const {
  const std::int64_t number = integer(name, static_cast<std::int64_t>(fallback));
  if (number < 0) throw Error("argument '{}' must not be negative", name);
  return static_cast<std::size_t>(number);
}

bool ToolArguments::flag(std::string_view name, bool fallback) const {
  if (has(name) && !object_[name].is_flag())
    throw Error("argument '{}' must be true or false", name);
  return object_[name].flag(fallback);
}

std::optional<std::string> state_path(StateScope scope, std::string_view name) {
  constexpr std::array folders{"run", "conversation", "process"};
  const auto directory = get_env("RAIDER_STATE_DIR");
  if (!directory) return std::nullopt;
  return fmt::format("{}/{}/{}", *directory, folders.at(static_cast<std::size_t>(scope)), name);
}

}  // namespace raider
