#include "session.h"

#include <unistd.h>

#include <csignal>
#include <limits>

#include "common/os/signals.h"
#include "credentials.h"
#include "tokens.h"

namespace raider {
namespace {

EngineChoice choose_fallback(const std::string& name, const EngineChoice& first,
                             const Json& options, Keys& keys) {
  const std::size_t colon = name.find(':');
  Json settings = Json::object({{"engine", name.substr(0, colon)}});
  if (colon != std::string::npos) settings.set("model", name.substr(colon + 1));
  // The same engine has the same key, which must not go to another address.
  if (settings["engine"] == first.engine.c_str())
    for (const auto& [option, value] : first.options.members())
      if (is_route_option(option) || is_among(option, {"proxy", "keyless", "user_agent_timeout",
                                                       "max_retries", "retry_delay", "effort"}))
        settings.set(option, value);
  Json all = options;
  return choose_engine(all.merge(settings), keys);
}

}  // namespace

Session::Session(Json settings, std::string fallback, bool deltas)
    : fallback_(std::move(fallback)),
      deltas_(deltas),
      reader_gone_(poller_.on_hangup(STDOUT_FILENO, [] { die_of(SIGPIPE); })) {
  if (fallback_.starts_with(':'))
    throw UsageError("--fallback takes ENGINE:MODEL, not '{}'", fallback_);
  choose(std::move(settings));
}

Exit Session::run() {
  while (const auto entry = inbox_.next()) {
    if (serve(entry->record)) continue;
    try {
      take(entry->record);
    } catch (const Error& error) {
      throw Error("line {}: {}", entry->line, error.what());
    }
  }
  if (has_news_ && conversation_.awaits_model()) serve(record("complete"));
  return failed_ ? Exit::failed : Exit::ok;
}

bool Session::serve(const Json& request) {
  const Json type = request["type"];
  if (type == "complete" || type == "compact") {
    const Json last = respond(record("turn.failed"), [&] {
      return type == "complete" ? complete(request) : compact(request);
    });
    has_news_ = false;
    failed_ = !is_among(last["stop"].text(), {"answer", "tool_calls", "compacted"});
  } else if (type == "ask") {
    respond(record("answer", {{"id", request["id"]}}), [&] { return answer(request); });
  } else if (type == "stats") {
    respond(record("stats", {{"engine", choice_.engine}, {"model", choice_.model}}),
            [&] { return stats(request); });
  } else if (type == "models") {
    respond(record("models"), [&] { return models(request); });
  } else {
    return false;
  }
  return true;
}

void Session::take(const Json& record) {
  const std::string type = record["type"].text();
  if (type == "cancel") {
    has_news_ = failed_ = false;
  } else if (type == "configure") {
    configure(record);
  } else {
    conversation_.add(record);
    if (is_among(type, {"clear", "history.cleared", "history.compacted"})) compactor_.reset();
    if (is_among(type, {"message", "tool.result", "history.compacted"})) has_news_ = true;
  }
}

void Session::configure(const Json& record) {
  for (const char* field : {"options", "fallback_options"})
    if (record.has(field) && !record[field].is_object())
      throw Error("'{}' must be an object", field);
  Json settings = record.has("options") ? record["options"] : choice_.options;
  const std::string engine = record.has("engine") ? record.string("engine") : choice_.engine;
  // One provider's key must not go to another's address.
  if (engine != choice_.engine && !record.has("options"))
    for (const auto& [option, value] : choice_.options.members())
      if (is_route_option(option)) settings.erase(option);
  if (record.has("effort")) settings.set("effort", record.string("effort"));
  if (record["report_secrets"].flag())
    caller_.on_secret = [this](const std::string& text) {
      outbox_.send(raider::record("secret", {{"text", text}}));
    };
  settings.set("engine", engine);
  if (engine == choice_.engine) settings.set("model", choice_.model);
  if (record.has("model")) settings.set("model", record.string("model"));
  if (record.has("options") || record.has("fallback_options"))
    fallback_options_ = record["fallback_options"];
  try {
    choose(std::move(settings));
    refusal_.clear();
  } catch (const ConfigError& error) {
    refusal_ = error.what();
  }
}

void Session::choose(Json settings) {
  choice_ = choose_engine(std::move(settings), keys_);
  std::optional<EngineChoice> fallback;
  if (!fallback_.empty()) fallback = choose_fallback(fallback_, choice_, fallback_options_, keys_);
  caller_.choose(choice_, std::move(fallback));
}

Json Session::respond(Json failed, const std::function<Json()>& work) {
  Json last;
  const auto fail = [&](const char* reason, std::string error) {
    keys_.redact(error);
    last = failed.set("reason", reason).set("error", error);
  };
  try {
    if (!refusal_.empty()) throw Error("{}", refusal_);
    last = work();
  } catch (const Cancelled&) {
    fail("cancelled", "cancelled");
  } catch (const ContextOverflow& error) {
    fail("context_overflow", error.what());
  } catch (const Failure& error) {
    fail(error.remedy() == Remedy::other_model ? "refusal" : "engine_error", error.what());
  } catch (const Error& error) {
    fail("engine_error", error.what());
  }
  outbox_.send(last);
  return last;
}

Json Session::complete(const Json& request) {
  if (request.has("first_call")) keeper_.number_calls_from(request["first_call"].integer(1));
  const auto sender = [this, is_wanted = request["deltas"].flag(deltas_)](const char* type) {
    return [this, is_wanted, type](const std::string& text) {
      if (is_wanted) outbox_.send(record(type, {{"content", text}}));
    };
  };
  const auto pause_if = [&](const char* wish, const char* type) {
    return [this, is_wanted = request[wish].flag(), type] {
      if (!is_wanted) return;
      outbox_.send(record(type));
      const std::vector<Json> messages = inbox_.wait_for_proceed();
      if (inbox_.holds_cancel()) throw Cancelled();
      for (const Json& message : messages) conversation_.add(message);
    };
  };
  Reply reply = compactor_.reply(
      {.on_text = sender("message.delta"), .on_reasoning = sender("reasoning.delta")},
      pause_if("confirm_compaction", "compaction.due"),
      pause_if("pause_after_compaction", "compaction.done"));
  const std::optional<Usage> usage = reply.usage;
  std::vector<Json> records = keeper_.keep(std::move(reply), caller_.endpoint());
  if (usage) compactor_.note_usage(*usage);
  for (const Json& record : std::span(records).first(records.size() - 1)) outbox_.hold(record);
  return records.back().set("context", context());
}

Json Session::compact(const Json& request) {
  compactor_.compact_now(request["focus"].text());
  return record("turn.finished", {{"stop", "compacted"}, {"context", context()}});
}

Json Session::answer(const Json& request) {
  const std::string purpose = request.has("purpose") ? request.string("purpose") : "ask";
  const Reply reply = caller_.ask(request.string("content"), purpose, request["model"].text());
  if (trim(reply.text).empty()) throw Error("the model gave no answer");
  return record(
      "answer",
      {{"id", request["id"]},
       {"content", reply.text + (reply.cut ? "\n[The token limit cut this answer off.]" : "")}});
}

Json Session::stats(const Json& request) {
  if (request["ask_server"].flag())
    caller_.consult_server(std::numeric_limits<std::int64_t>::max());
  const Endpoint& endpoint = caller_.endpoint();
  if (request["check"].flag()) {
    HttpRequest unsent;
    authorize(unsent, endpoint);
    if (!endpoint.is_local() || endpoint.engine.default_model.empty()) endpoint.require_model();
  }
  const TokenEstimate parts(conversation_);
  Json sizes = context();
  sizes.set("system", parts.system).set("tools", parts.tools).set("messages", parts.messages);
  Json all = record("stats", {{"engine", endpoint.engine.name},
                              {"model", endpoint.model},
                              {"context", sizes},
                              {"priced", endpoint.facts.prices || endpoint.engine.reports_cost},
                              {"images", endpoint.facts.takes_images},
                              {"pdfs", endpoint.facts.takes_pdfs}});
  return all.set_if_any("effort", endpoint.effort().level);
}

Json Session::models(const Json& request) {
  Json all = record("models");
  std::vector<ListedModel> offered;
  const Endpoint& endpoint = caller_.endpoint();
  try {
    offered = caller_.list_models();
  } catch (const Error& error) {
    if (request["or_listed"].flag() && endpoint.options.url.empty())
      for (const std::string& id : listed_models(endpoint.engine)) offered.push_back({.id = id});
    if (offered.empty()) throw;
    all.set("warning", keys_.redacted(error.what()));
  }
  Json ids = Json::array();
  Json details = Json::array();
  for (const ListedModel& model : offered) {
    ids.push(model.id);
    details.push(model_details(endpoint, model));
  }
  return all.set("models", ids).set("details", details);
}

Json Session::context() {
  return Json::object(
      {{"used", compactor_.used_tokens()}, {"window", caller_.endpoint().facts.window}});
}

}  // namespace raider
