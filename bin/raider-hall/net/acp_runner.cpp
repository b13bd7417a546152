#include "net/acp_runner.h"

#include <set>

#include "common/jsonrpc/peer.h"

namespace raider {
namespace {

class HallRunner : public AcpRunner {
 public:
  HallRunner(Poller& poller, Dispatcher& dispatcher, const AcpOpening& opening, std::string slot)
      : poller_(poller),
        dispatcher_(dispatcher),
        slot_(std::move(slot)),
        binding_("acp:" + opening.id),
        tell_(opening.on_event),
        attendance_{.session = opening.journal},
        soon_(poller.after(0, [this] { tell_(record("ready")); })) {
    attendance_.on_event = [alive = std::weak_ptr(self_)](const Json& event) {
      if (const auto self = alive.lock()) (*self)->on_event(event);
    };
  }

  ~HallRunner() override {
    self_.reset();
    cancel();
  }

  void send(const Json& command) override {
    if (command["type"] == "prompt") return submit(command);
    if (command["type"] == "cancel") return cancel();
    if (command["answer"] == "session") remember(asked_rules_);
    if (Run* run = dispatcher_.find(mission_)) run->send(command);
  }

 private:
  // The next prompt is another process. There --allow would let a command pass in any folder and
  // as a part of others, so we repeat the answer where the same rule is offered again. Only a wide
  // rule, as for a folder or a prefix, also fits calls that would be offered another one.
  void remember(const std::vector<std::string>& rules) {
    for (const std::string& rule : rules)
      if (granted_rules_.insert(rule).second &&
          (rule.ends_with("/**)") || rule.ends_with(":*)") || !rule.ends_with(')')))
        attendance_.folder_rules.push_back(rule);
  }

  void submit(const Json& prompt) {
    prompt_id_ = prompt["id"];
    has_finished_ = false;
    Mission mission{.slot = slot_,
                    .text = prompt["content"].text(),
                    .binding = binding_,
                    .attendance = attendance_};
    mission.attendance->prompt = prompt;
    const Json reply = dispatcher_.submit(std::move(mission));
    mission_ = reply["id"].text();
    if (reply.has("error")) end_prompt(reply);
  }

  void cancel() {
    if (Run* run = dispatcher_.find(mission_))
      run->cancel();
    else
      dispatcher_.withdraw(mission_, "cancelled");
  }

  void on_event(const Json& event) {
    const Json type = event["type"];
    if (type == "raider.done") return end_prompt(event);
    if (type == "run.finished") has_finished_ = true;
    if (type == "run.started" && event.has("session"))
      attendance_.session = event["session"].text();
    if (type == "permission.asked") {
      asked_rules_ = event["suggested_rules"].strings();
      if (asked_rules_.size() == 1 && granted_rules_.contains(asked_rules_[0]))
        return send(record("answer", {{"call", event["call"]}, {"answer", "session"}}));
    }
    tell_(event);
  }

  // Not at once: the next prompt would come while the dispatcher is still at work on this one.
  void end_prompt(const Json& outcome) {
    mission_.clear();
    soon_ = poller_.after(0, [this, outcome] {
      const Json status = outcome["status"] == "refused" ? "failed" : outcome["status"];
      if (!has_finished_)
        tell_(record("run.finished", {{"status", status}, {"error", outcome["error"]}}));
      tell_(record("reply", {{"id", prompt_id_}}));
    });
  }

  Poller& poller_;
  Dispatcher& dispatcher_;
  const std::string slot_;
  const std::string binding_;
  std::function<void(const Json&)> tell_;
  /// A mission may outlive us.
  std::shared_ptr<HallRunner*> self_ = std::make_shared<HallRunner*>(this);
  Attendance attendance_;
  /// What the latest question offered, and what the client has allowed for the session.
  std::vector<std::string> asked_rules_;
  std::set<std::string> granted_rules_;
  Json prompt_id_;
  std::string mission_;
  bool has_finished_ = false;
  Poller::Watch soon_;
};

}  // namespace

std::unique_ptr<AcpRunner> open_in_hall(const Workshop& shop, Dispatcher& dispatcher,
                                        const AcpOpening& opening) {
  const auto& raiders = shop.config.raiders;
  std::string slot = opening.params["raiderName"].text();
  if (slot.empty()) slot = opening.params["_meta"]["raiderName"].text();
  if (slot.empty() && !raiders.empty()) slot = raiders.begin()->first;
  try {
    shop.config.raider_of(slot);
  } catch (const Error& error) {
    throw RpcError(RpcError::invalid_params, error.what());
  }
  return std::make_unique<HallRunner>(shop.poller, dispatcher, opening, slot);
}

}  // namespace raider
