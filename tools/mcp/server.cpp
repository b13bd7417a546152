#include "server.h"

#include "common/json/jsonl.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr std::size_t max_reason_characters = 5000;
constexpr int max_warnings_per_list = 5;

std::string hint_for_unset(const std::string& variable) {
  if (!variable.ends_with("_API_KEY")) return "";
  return "\nhint: a key reaches a server only if 'pass_env' of the home config names it";
}

}  // namespace

Server::Server(LinkHost& host, Emit emit, ServerEntry entry)
    : host_(host),
      emit_(std::move(emit)),
      entry_(std::move(entry)),
      status_(entry_.barred),
      reason_(entry_.reason) {
  for (const std::string& variable : entry_.unset_variables)
    warn(fmt::format("the variable '{}' is not set{}", variable, hint_for_unset(variable)));
  if (!entry_.ignored_keys.empty())
    warn(fmt::format("ignoring '{}' in its entry", join(entry_.ignored_keys, "', '")));
  if (!reason_.empty()) {
    Json event = state();
    emit_(event.set("type", "mcp.server").set("status", "failed"));
    warn(reason_);
  }
  start();
}

void Server::start() {
  if (!entry_.barred.empty()) return;
  stop(false);
  changed_.clear();
  needs_login_ = false;
  become("starting");
  const TimeLimit limit(entry_.start_seconds);
  const auto on_ready = [this, limit] {
    instructions_ = sessions_.back().instructions();
    fetch("tools", limit);
    if (sessions_.back().offers("prompts")) fetch("prompts", limit);
  };
  try {
    sessions_.emplace_back(
        host_, entry_, limit,
        Session::Handlers{.on_ready = on_ready,
                          .on_failed = [this](const RpcError& reason) { fail(reason); },
                          .on_warning = [this](const std::string& problem) { warn(problem); },
                          .on_list_changed = [this](const auto& list) { note_change(list); }});
  } catch (const Error& error) {
    fail({LinkFault::broken, error.what()});
  }
}

void Server::stop(bool is_patient) {
  if (is_starting() || is_connected()) become("stopped");
  for (Session& session : sessions_)
    session.close({LinkFault::broken, "it was stopped"}, is_patient);
}

void Server::refresh() {
  if (!is_connected()) return;
  for (const std::string& list : std::exchange(changed_, {}))
    if (list == "tools" || session().offers(list)) fetch(list, TimeLimit(entry_.start_seconds));
}

void Server::withdraw(const std::string& call) {
  if (is_connected()) session().withdraw(call);
}

bool Server::sweep() {
  sessions_.remove_if([](const Session& session) { return session.link().is_closed(); });
  return sessions_.empty();
}

Session& Server::session() {
  if (!is_connected()) throw Error("{}", about(reason_.empty() ? "it is " + status_ : reason_));
  return sessions_.back();
}

Json Server::state() const {
  Json state = Json::object({{"name", entry_.name},
                             {"scope", entry_.scope},
                             {"transport", entry_.transport},
                             {"status", status_},
                             {"tools", tools_.size()}});
  if (is_connected()) state.set("revision", sessions_.back().revision());
  return state.set_if_any("reason", reason_).set_if_any("needs_login", needs_login_);
}

std::string Server::about(std::string_view problem) const {
  return fmt::format("MCP server '{}': {}", entry_.name, problem);
}

void Server::fetch(const std::string& list, const TimeLimit& limit) {
  ++fetching_;
  sessions_.back().list(list, limit, "", [this, list](const RpcReply& reply) {
    --fetching_;
    if (is_starting() || is_connected()) take(list, reply);
    if (fetching_ > 0 || !is_starting()) return;
    was_connected_ = true;
    become("connected");
  });
}

void Server::take(const std::string& list, const RpcReply& reply) {
  if (!reply.error) {
    (list == "tools" ? tools_ : prompts_) = offers_of(list, reply.result);
    return;
  }
  Session& session = sessions_.back();
  if (!session.offers(list) && reply.error->code != LinkFault::needs_login) return;
  const std::string problem = fmt::format("cannot list its {}: {}", list, reply.error->message);
  if (list != "tools" || !is_starting()) return warn(problem);
  fail({reply.error->code, problem});
  session.close(*reply.error, false);
}

std::vector<Offer> Server::offers_of(const std::string& list, const Json& items) {
  std::vector<Offer> offers;
  std::set<std::string> names;
  int warnings = 0;
  for (const Json& item : items.items()) {
    try {
      Offer offer = list == "tools" ? Offer::tool(entry_, item) : Offer::prompt(entry_, item);
      if (!names.insert(offer.name).second) throw Error("the name '{}' is taken", offer.name);
      if (list == "tools") sessions_.back().link().admit_tool(offer.own_name, item["inputSchema"]);
      offers.push_back(std::move(offer));
    } catch (const Error& error) {
      if (++warnings <= max_warnings_per_list)
        warn(fmt::format("leaving out '{}' of its {}: {}", one_line(item["name"].text(), 100), list,
                         error.what()));
    }
  }
  return offers;
}

void Server::note_change(const std::string& list) {
  if (changed_.insert(list).second && list == "tools" && is_connected())
    emit_(record("mcp.tools_changed", {{"name", entry_.name}, {"scope", entry_.scope}}));
}

void Server::fail(const RpcError& error) {
  const bool was_in_use = is_connected();
  needs_login_ = error.code == LinkFault::needs_login;
  become("failed", plain_text(cut_middle(error.message, max_reason_characters)));
  warn(reason_ + (was_in_use ? "\nhint: its next use starts it again" : ""));
}

void Server::become(std::string status, std::string reason) {
  status_ = std::move(status);
  reason_ = std::move(reason);
  Json event = state();
  emit_(event.set("type", "mcp.server"));
}

void Server::warn(std::string_view problem) const {
  emit_(
      record("notice", {{"text", plain_text(about(cut_middle(problem, max_reason_characters)))}}));
}

}  // namespace raider
