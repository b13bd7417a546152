// How a session finds the revision, and subscribes to changes.
#include "common/os/error.h"
#include "http_link.h"
#include "protocol.h"
#include "session.h"
#include "stdio_link.h"

namespace raider {
namespace {

constexpr double resubscribe_seconds = 1;
constexpr std::size_t max_instruction_characters = 4000;

RpcError no_common_revision(const Json& theirs) {
  return {unsupported_revision,
          fmt::format("it speaks no revision of the protocol that raider knows, only {}",
                      one_line(theirs.dump(), 100))};
}

}  // namespace

Session::Session(LinkHost& host, const ServerEntry& entry, const TimeLimit& limit,
                 Handlers handlers)
    : poller_(host.poller),
      handlers_(std::move(handlers)),
      accepts_defaults_(entry.accepts_defaults),
      can_ask_(entry.can_ask) {
  if (entry.transport == "http") {
    link_ = std::make_unique<HttpLink>(host, entry, link_handlers());
    discover(limit, std::nullopt);
  } else {
    // Some older servers exit or fall silent at any other first request, while a newer one must
    // answer this one. So nothing is decided by a timeout.
    link_ = std::make_unique<StdioLink>(host, entry, link_handlers());
    initialize(limit, false);
  }
}

void Session::initialize(const TimeLimit& limit, bool has_tried_other) {
  speak("");
  const Json params = Json::object({{"protocolVersion", handshake_revisions().front()},
                                    {"capabilities", our_capabilities()},
                                    {"clientInfo", our_identity()}});
  ask({"initialize", params, limit}, [=, this](const RpcReply& reply) {
    if (reply.error && !has_tried_other && reply.error->code != LinkFault::timed_out)
      return discover(limit, reply.error);
    if (reply.error && reply.error->code == unsupported_revision)
      return fail(no_common_revision(reply.error->data["supported"]));
    if (reply.error) return fail(*reply.error);
    const Json revision = reply.result["protocolVersion"];
    if (!is_among(revision.text(), handshake_revisions()))
      return fail(no_common_revision(revision));
    speak(revision.text());
    take_description(reply.result);
    if (!our_capabilities().empty() || !wanted_changes().empty()) link_->listen();
    link_->peer().notify("notifications/initialized");
    handlers_.on_ready();
  });
}

void Session::discover(const TimeLimit& limit, const std::optional<RpcError>& earlier) {
  speak(stateless_revision);
  ask({"server/discover", Json::object(), limit}, [=, this](const RpcReply& reply) {
    const Json theirs =
        reply.error ? reply.error->data["supported"] : reply.result["supportedVersions"];
    if (!reply.error && is_among(stateless_revision, theirs.strings())) {
      take_description(reply.result);
      if (!wanted_changes().empty()) subscribe();
      return handlers_.on_ready();
    }
    if (earlier) return fail(theirs.empty() ? *earlier : no_common_revision(theirs));
    if (reply.error &&
        (reply.error->code == LinkFault::timed_out || reply.error->code == LinkFault::needs_login))
      return fail(*reply.error);
    initialize(limit, true);
  });
}

void Session::take_description(const Json& result) {
  capabilities_ = result["capabilities"];
  instructions_ = cut_middle(trim(result["instructions"].text()), max_instruction_characters);
}

void Session::subscribe() {
  const Json params = Json::object({{"notifications", wanted_changes()}});
  link_->peer().request("subscriptions/listen", with_meta(params), [this](const RpcReply&) {
    if (closed_ || !std::exchange(is_subscribed_, false)) return;
    resubscription_ = poller_.after(resubscribe_seconds, [this] {
      subscribe();
      // Whatever changed in between went unheard.
      for (const char* list : {"tools", "prompts"}) handlers_.on_list_changed(list);
    });
  });
}

Json Session::wanted_changes() const {
  Json wanted = Json::object();
  for (const std::string list : {"tools", "prompts"})
    wanted.set_if_any(list + "ListChanged", capabilities_[list]["listChanged"].flag());
  return wanted;
}

Json Session::our_capabilities() const {
  if (!accepts_defaults_ && !can_ask_) return Json::object();
  Json modes = Json::object({{"form", Json::object()}});
  if (!accepts_defaults_) modes.set("url", Json::object());
  return Json::object({{"elicitation", modes}});
}

void Session::speak(const std::string& revision) {
  revision_ = revision;
  link_->speak(revision);
}

}  // namespace raider
