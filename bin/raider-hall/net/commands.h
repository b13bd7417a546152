#pragma once

#include <set>

#include "runs/dispatcher.h"
#include "telegram/telegram.h"

namespace raider {

/// Carries out the commands of the control socket.
class Commands {
 public:
  using Reply = std::function<void(const Json&)>;

  Commands(const Workshop& shop, Dispatcher& dispatcher, Telegram& telegram)
      : shop_(shop), dispatcher_(dispatcher), telegram_(telegram) {}

  /// `caller` is the run that asks, which may do little; null for the user. Either `reply` is
  /// called, now or later, or an Error is thrown.
  void carry_out(const Json& command, const Mission* caller, const Reply& reply);

  /// Where ACP listens, for `status`.
  Json acp_address;

 private:
  Json for_user(const Json& command);
  Json spawn(const Json& command, const Mission* caller);
  Json attach(const std::string& id);
  Json kill(const std::string& id);
  Json reset(const std::string& binding);
  [[nodiscard]] Json status(const Mission* caller) const;
  [[nodiscard]] Json list() const;
  /// Raiders, with all their slots, and single slots.
  [[nodiscard]] std::set<std::string> spawnable_by(const Mission& caller) const;
  [[nodiscard]] bool may_spawn(const Mission& caller, const std::string& slot) const;

  const Workshop& shop_;
  Dispatcher& dispatcher_;
  Telegram& telegram_;
};

}  // namespace raider
