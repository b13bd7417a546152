// The questions that we ask. See also session_opening.cpp and session_hearing.cpp.
#include "session.h"

#include "common/os/error.h"
#include "protocol.h"

namespace raider {
namespace {

/// With progress, a call may take this many times its limit.
constexpr double max_extensions = 100;
constexpr int max_pages = 100;
constexpr std::size_t max_list_size = 8 * MiB;

}  // namespace

struct Session::Pages {
  std::string what;
  Question question;
  RpcPeer::OnReply on_reply;
  Json items;
  int count = 0;
  std::size_t size = 0;
};

void Session::ask(const Question& question, const RpcPeer::OnReply& on_reply) {
  if (closed_) return on_reply({.error = closed_});
  Json params = with_meta(question.params);
  if (question.on_progress) {
    Json meta = params["_meta"];
    params.set("_meta", meta.set("progressToken", question.call));
  }
  const auto id = std::make_shared<std::int64_t>();
  *id = link_->peer().request(question.method, params, [=, this](const RpcReply& reply) {
    open_.erase(*id);
    on_reply(reply);
  });
  const double last_deadline = steady_seconds() + (max_extensions * question.limit.seconds);
  open_.insert({*id, {question, last_deadline}});
  set_deadline(*id, question.limit.deadline);
}

void Session::set_deadline(std::int64_t id, double deadline) {
  Open& open = open_.at(id);
  const RpcError late(LinkFault::timed_out,
                      fmt::format("it did not answer '{}' within {:g} s", open.question.method,
                                  open.question.limit.seconds *
                                      (deadline < open.last_deadline ? 1 : max_extensions)));
  open.timer =
      poller_.after(std::min(deadline, open.last_deadline) - steady_seconds(), [this, id, late] {
        if (open_forms_ == 0) cancel(id, late);
      });
}

void Session::list(const std::string& what, const TimeLimit& limit, const std::string& call,
                   const RpcPeer::OnReply& on_reply) {
  next_page(std::make_shared<Pages>(
      Pages{what, {what + "/list", Json::object(), limit, call}, on_reply}));
}

void Session::next_page(const std::shared_ptr<Pages>& pages) {
  ask(pages->question, [this, pages](const RpcReply& reply) { take_page(pages, reply); });
}

void Session::take_page(const std::shared_ptr<Pages>& pages, const RpcReply& reply) {
  const auto refuse = [&](const std::string& problem) {
    pages->on_reply({.error = RpcError(LinkFault::broken,
                                       fmt::format("its list of {} {}", pages->what, problem))});
  };
  const Json page = reply.result[pages->what];
  // An empty cursor is a cursor, but some servers end their list with one, and then start over.
  const Json cursor_sent = pages->question.params["cursor"];
  if (cursor_sent.is_string() && cursor_sent.text().empty() &&
      (reply.error || page.empty() || page.item(0) == pages->items.item(0)))
    return pages->on_reply({.result = pages->items});
  if (reply.error) return pages->on_reply(reply);
  if (!page.is_array()) return refuse("is no list");
  pages->size += page.dump().size();
  if (pages->size > max_list_size) return refuse("is larger than " + size_text(max_list_size));
  if (pages->count == 0)
    pages->items = page;
  else
    for (const Json& item : page.items()) pages->items.push(item);
  const Json cursor = reply.result["nextCursor"];
  if (!cursor.is_string()) return pages->on_reply({.result = pages->items});
  if (++pages->count == max_pages) return refuse(fmt::format("has over {} pages", max_pages));
  pages->question.params.set("cursor", cursor);
  next_page(pages);
}

void Session::withdraw(const std::string& call) {
  std::vector<std::int64_t> ids;
  for (const auto& [id, open] : open_)
    if (open.question.call == call) ids.push_back(id);
  for (const std::int64_t id : ids) cancel(id, {LinkFault::broken, "the call was cancelled"});
}

void Session::cancel(std::int64_t id, const RpcError& why) {
  // Without a revision it is `initialize`, which must not be cancelled.
  if (!revision_.empty())
    link_->peer().notify("notifications/cancelled",
                         Json::object({{"requestId", id}, {"reason", why.message}}));
  link_->peer().give_up(id, why);
}

void Session::close(const RpcError& why, bool is_patient) {
  if (!closed_) closed_ = why;
  resubscription_.reset();
  link_->close(is_patient && open_.empty());
  link_->peer().give_up_all(why);
}

void Session::fail(const RpcError& error) {
  if (closed_) return;
  const std::string words = link_->log_tail();
  closed_.emplace(error.code, error.message + (words.empty() ? "" : "; its stderr:\n" + words));
  handlers_.on_failed(*closed_);
  close(*closed_, false);
}

Json Session::with_meta(Json params) const {
  if (revision_ != stateless_revision) return params;
  return params.set(
      "_meta", Json::object({{revision_key, revision_},
                             {"io.modelcontextprotocol/clientInfo", our_identity()},
                             {"io.modelcontextprotocol/clientCapabilities", our_capabilities()}}));
}

}  // namespace raider
