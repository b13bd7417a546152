#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A client needs a session's id before the first prompt, which is when the journal gets its own.
/// So a small file beside the journal leads from one to the other.
std::string new_acp_session_id();
void link_to_journal(const std::string& root, const std::string& id, const std::string& journal);

/// Any other id is taken to be a journal's own. Throws RpcError if there is no such journal.
std::string journal_of(const std::string& root, const std::string& id);

/// The sessions of a project as session/list gives them, newest first and without those of
/// subagents. Throws an Error if raider-journal cannot list them.
std::vector<Json> sessions_in(const std::string& root);

}  // namespace raider
