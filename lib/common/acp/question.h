#pragma once

#include "common/jsonrpc/peer.h"

namespace raider {

/// What a client may choose from for a `permission.asked` or `question.asked`.
Json options_for(const Json& question);

/// The `answer` command for its reply. Anything but an offered option refuses.
Json answer_for(const Json& question, const RpcReply& reply);

}  // namespace raider
