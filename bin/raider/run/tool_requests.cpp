#include "run/tool_requests.h"

#include <algorithm>

#include "run/hooks/question_hooks.h"
#include "run/skills.h"
#include "run/worktree.h"

namespace raider {
namespace {

Json ask_person(Conversation& c, const ToolInvocation& invocation, const Json& request) {
  constexpr const char* nobody =
      "nobody can answer in this run; decide by yourself, and say what you assumed";
  if (c.person == nullptr || !c.person->is_there() || !c.options.rpc) throw Error(nobody);
  Json question = record("question.asked",
                         {{"call", invocation.call}, {"question", request.string("question")}});
  c.stages.output.emit(question.set_if_any("options", request["options"].strings()));
  notify_of_question(c.hooks, question);
  const std::optional<Json> answer = c.person->answer_to(question);
  if (!answer) throw Error(nobody);
  Json reply = Json::object({{"answer", (*answer)["text"].text()}});
  return reply.set_if_any("dismissed", (*answer)["dismissed"].flag());
}

Json confirm(Conversation& c, const ToolInvocation& invocation, const Json& request) {
  if (const auto refusal = c.gate.confirm(invocation, request.string("reason")))
    throw Error("{}", *refusal);
  return Json::object();
}

Json add_message(Conversation& c, const Json& request) {
  if (!request.has("skill")) {
    c.inbox.messages.push_back(request.string("content"));
    return Json::object();
  }
  const Skill* skill = c.context->find_skill(request.string("skill"), Caller::model);
  if (skill == nullptr) throw Error("{}", c.context->unknown_skill_error(request.string("skill")));
  c.inbox.messages.push_back(load_skill(c, *skill, request["args"].text(), Caller::model));
  return Json::object();
}

Json ask_model(Conversation& c, const ToolInvocation& invocation, const Json& request) {
  c.budget.before_asking();
  std::string content = request.string("content");
  c.settings.keys.redact(content);
  Json ask = record(
      "ask", {{"id", invocation.call}, {"content", content}, {"purpose", invocation.tool->name}});
  const Json reply = c.stages.engine.query(ask.set_if_any("model", c.settings.web_fetch_model));
  return Json::object({{"content", reply["content"]}});
}

/// Empty if the answer comes later.
std::optional<Json> serve(Conversation& c, const ToolInvocation& invocation, const Json& request) {
  const Json type = request["type"];
  try {
    if (type == "request.ask") return ask_person(c, invocation, request);
    if (type == "request.mode") return c.gate.request_mode(invocation, request);
    if (type == "request.root") return change_root(c, invocation, request["root"]);
    if (type == "request.confirm") return confirm(c, invocation, request);
    if (type == "request.message") return add_message(c, request);
    if (type == "request.model") return ask_model(c, invocation, request);
    if (type == "request.agent") return c.agents.serve(invocation, request);
    throw Error("there is no request '{}'", type.text());
  } catch (const Error& error) {
    return Json::object({{"error", error.what()}});
  }
}

}  // namespace

ToolResult await_result(
    Conversation& c, const std::string& call,
    const std::function<const ToolInvocation*(const std::string&)>& invocation_of) {
  Supervisor& supervisor = c.stages.supervisor;
  std::deque<Json>& requests = supervisor.requests();
  const auto next_request = [&] {
    return std::ranges::find_if(requests, [&](const Json& request) {
      return invocation_of(request["call"].text()) != nullptr;
    });
  };
  while (true) {
    c.stages.event_loop.wait([&] {
      return supervisor.has_result(call) || next_request() != requests.end() ||
             c.agents.has_question();
    });
    if (supervisor.has_result(call)) return supervisor.take_result(call);
    if (const auto next = next_request(); next != requests.end()) {
      const Json request = std::move(*next);
      requests.erase(next);
      const ToolInvocation& invocation = *invocation_of(request["call"].text());
      if (const auto answer = serve(c, invocation, request))
        supervisor.answer(invocation.call, *answer);
    } else {
      c.agents.relay_question();
    }
  }
}

ToolResult call_quietly(Conversation& c, const ToolInvocation& invocation) {
  c.stages.supervisor.start(invocation);
  return await_result(c, invocation.call, [&](const std::string& id) {
    return id == invocation.call ? &invocation : nullptr;
  });
}

}  // namespace raider
