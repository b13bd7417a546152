#include "common/acp/journals.h"

#include <fcntl.h>

#include "common/jsonrpc/peer.h"
#include "common/os/capture.h"
#include "common/os/clock.h"
#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/project_directory.h"
#include "common/os/random.h"
#include "common/raider/install.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view prefix = "acp-";

bool is_plain(std::string_view id) {
  return id.find_first_not_of("0123456789abcdefp-") == std::string_view::npos;
}

ProjectDirectory sessions_of(const std::string& root) {
  return ProjectDirectory::open(root).open_folder("sessions");
}

std::string linked_journal(const ProjectDirectory& sessions, const std::string& id) {
  return std::string(trim(read_all(sessions.open_file(id, O_RDONLY).get(), KiB, id)));
}

/// A client knows a session that it began by its own id, not by the journal's.
std::map<std::string, std::string> ids_by_journal(const std::string& root) {
  std::map<std::string, std::string> ids;
  const ProjectDirectory sessions = sessions_of(root);
  for (const std::string& id : list_directory(sessions.path()))
    if (id.starts_with(prefix) && entry_type(sessions.path_of(id)) == DT_REG)
      ids[linked_journal(sessions, id)] = id;
  return ids;
}

}  // namespace

std::string new_acp_session_id() { return std::string(prefix) + random_hex(16); }

void link_to_journal(const std::string& root, const std::string& id, const std::string& journal) {
  if (!id.starts_with(prefix)) return;
  write_all(sessions_of(root).open_file(id, O_WRONLY | O_CREAT | O_TRUNC, 0600).get(),
            journal + '\n');
}

std::string journal_of(const std::string& root, const std::string& id) {
  try {
    const ProjectDirectory sessions = sessions_of(root);
    std::string journal = id;
    if (is_plain(id) && id.starts_with(prefix)) journal = linked_journal(sessions, id);
    if (is_plain(journal) && exists(sessions.path_of(journal + ".jsonl"))) return journal;
  } catch (const SysError& error) {
    if (error.code() != ENOENT) throw;
  }
  throw RpcError(RpcError::invalid_params,
                 fmt::format("no session '{}' in '{}'", one_line(id, 60), root));
}

std::vector<Json> sessions_in(const std::string& root) {
  const Captured listed =
      capture({.argv = {find_program("raider-journal"), "list", "--brief", "--json", "-r", root}});
  const auto document = Json::try_parse(listed.out);
  if (!document) throw Error("raider-journal {}", listed.problem());
  std::vector<Json> sessions;
  if ((*document)["sessions"].empty()) return sessions;
  const Json ids(ids_by_journal(root));
  for (const Json& session : (*document)["sessions"].items()) {
    if (session.has("parent")) continue;
    const std::string id = session["id"].text();
    Json row = Json::object({{"sessionId", ids.has(id) ? ids[id] : Json(id)},
                             {"cwd", root},
                             {"updatedAt", utc_text(session["updated"].integer())}});
    sessions.push_back(row.set_if_any("title", one_line(session["prompt"].text(), 100)));
  }
  return sessions;
}

}  // namespace raider
