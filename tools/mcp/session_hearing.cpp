// What a server sends without being asked.
#include <algorithm>

#include "common/os/error.h"
#include "form.h"
#include "session.h"

namespace raider {
namespace {

constexpr std::size_t flood_messages = 50'000;
constexpr double flood_seconds = 60;

std::string progress_text(const Json& report) {
  std::string text = fmt::format("{:g}", report["progress"].number());
  if (report.has("total")) text += fmt::format("/{:g}", report["total"].number());
  return one_line(text + ' ' + report["message"].text(), 300);
}

}  // namespace

Link::Handlers Session::link_handlers() {
  const auto on_request = [this](const RpcRequest& request) {
    if (!counts_as_flood()) answer(request);
  };
  return {.peer = {.on_request = on_request,
                   .on_notification = [this](const RpcRequest& heard) { hear(heard); },
                   .on_garbage = [this](const std::string& problem) { hear_garbage(problem); }},
          .on_lost = [this](const RpcError& error) { fail(error); }};
}

void Session::answer(const RpcRequest& request) {
  if (request.method == "ping") return link_->peer().reply(request.id, Json::object());
  if (request.method != "elicitation/create" || our_capabilities().empty())
    throw RpcError(RpcError::method_not_found,
                   fmt::format("raider does not offer '{}'", one_line(request.method, 100)));
  pass_on_form(request);
}

void Session::pass_on_form(const RpcRequest& request) {
  if (accepts_defaults_)
    return link_->peer().reply(request.id, Form::filled_with_defaults(request.params));
  // The request does not say which call it is for. The oldest is the one that the driver awaits.
  const auto asker = std::ranges::find_if(
      open_, [](const auto& open) { return static_cast<bool>(open.second.question.on_form); });
  if (asker == open_.end()) return link_->peer().reply(request.id, Form::cancelled());
  asker->second.question.on_form(request.params, [this, id = request.id](const Json& result) {
    link_->peer().reply(id, result);
    if (--open_forms_ > 0) return;
    for (auto& [number, open] : open_) {
      const double deadline = steady_seconds() + open.question.limit.seconds;
      open.last_deadline = std::max(open.last_deadline, deadline);
      set_deadline(number, deadline);
    }
  });
  ++open_forms_;
}

void Session::hear_progress(const Json& report) {
  for (const auto& [id, open] : open_) {
    if (!open.question.on_progress || report["progressToken"].text() != open.question.call)
      continue;
    set_deadline(id, steady_seconds() + open.question.limit.seconds);
    open.question.on_progress(progress_text(report));
  }
}

void Session::hear(const RpcRequest& notification) {
  if (counts_as_flood()) return;
  if (notification.method == "notifications/progress") hear_progress(notification.params);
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
