#pragma once

#include <string>

#include "run/hooks/hooks.h"

namespace raider {

/// Fires PermissionRequest for a call that needs an answer. The verdict is `allow` or `deny` if a
/// hook gives that answer in the person's place.
HookVerdict before_permission_question(Hooks& hooks, ToolInvocation& invocation);

/// Fires Notification for a `permission.asked` or `question.asked` that now waits for the person.
void notify_of_question(Hooks& hooks, const Json& question);

/// Fires Notification once the person has left raider waiting for a while, unless the result is
/// dropped before that.
[[nodiscard]] Poller::Watch notify_when_idle(Hooks& hooks);

}  // namespace raider
