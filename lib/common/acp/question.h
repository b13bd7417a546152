#pragma once

#include "common/jsonrpc/peer.h"

namespace raider {

/// What a client may choose from for a `permission.asked` or `question.asked`.
Json options_for(const Json& question);

/// The `answer` command for its reply. Anything but an offered option refuses.
Json answer_for(const Json& question, const RpcReply& reply);

/// For a client that shows forms, a `question.asked` becomes these `params` of elicitation/create,
/// and the reply becomes an `answer` command.
Json form_for(const Json& question);
Json answer_from_form(const Json& question, const RpcReply& reply);

}  // namespace raider
