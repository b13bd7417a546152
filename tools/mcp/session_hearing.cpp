// What a server sends without being asked.
#include "common/os/error.h"
#include "session.h"

namespace raider {
namespace {

constexpr std::size_t flood_messages = 50'000;
constexpr double flood_seconds = 60;

/// Accepts a form if its defaults fill all that it requires.
Json fill_in_defaults(const Json& form) {
  const Json schema = form["requestedSchema"];
  Json content = Json::object();
  for (const auto& [name, field] : schema["properties"].members())
    if (field.has("default")) content.set(name, field["default"]);
  bool is_filled = !content.empty();
  for (const std::string& name : schema["required"].strings()) is_filled &= content.has(name);
  if (!is_filled) return Json::object({{"action", "decline"}});
  return Json::object({{"action", "accept"}, {"content", content}});
}

}  // namespace

Link::Handlers Session::link_handlers() {
  const auto on_request = [this](const RpcRequest& request) {
    if (!counts_as_flood()) link_->peer().reply(request.id, answer(request.method, request.params));
  };
  return {.peer = {.on_request = on_request,
                   .on_notification = [this](const RpcRequest& heard) { hear(heard); },
                   .on_garbage = [this](const std::string& problem) { hear_garbage(problem); }},
          .on_lost = [this](const RpcError& error) { fail(error); }};
}

Json Session::answer(const std::string& method, const Json& params) const {
  if (method == "ping") return Json::object();
  if (method == "elicitation/create" && accepts_defaults_) return fill_in_defaults(params);
  throw RpcError(RpcError::method_not_found,
                 fmt::format("raider does not offer '{}'", one_line(method, 100)));
}

void Session::hear(const RpcRequest& notification) {
  if (counts_as_flood()) return;
  if (notification.method == "notifications/subscriptions/acknowledged") is_subscribed_ = true;
  for (const std::string list : {"tools", "prompts"})
    if (notification.method == "notifications/" + list + "/list_changed")
      handlers_.on_list_changed(list);
}

void Session::hear_garbage(const std::string& problem) {
  if (counts_as_flood()) return;
  // A line that long is an answer, whose question would wait in vain.
  if (contains(problem, ": longer than "))
    return fail({LinkFault::broken, "it printed too much: " + problem});
  if (!std::exchange(has_warned_, true))
    handlers_.on_warning(fmt::format("ignoring output that is not JSON-RPC ({})", problem));
}

bool Session::counts_as_flood() {
  if (const double now = steady_seconds(); now > unasked_since_ + flood_seconds) {
    unasked_since_ = now;
    unasked_ = 0;
  }
  if (++unasked_ > flood_messages)
    fail({LinkFault::broken,
          fmt::format("it flooded us with over {} unasked lines in a minute", flood_messages)});
  return closed_.has_value();
}

}  // namespace raider
