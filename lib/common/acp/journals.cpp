#include "common/acp/journals.h"

#include <fcntl.h>

#include "common/jsonrpc/peer.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/project_directory.h"
#include "common/os/random.h"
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
    if (is_plain(id) && id.starts_with(prefix))
      journal = trim(read_all(sessions.open_file(id, O_RDONLY).get(), KiB, id));
    if (is_plain(journal) && exists(sessions.path_of(journal + ".jsonl"))) return journal;
  } catch (const SysError& error) {
    if (error.code() != ENOENT) throw;
  }
  throw RpcError(RpcError::invalid_params,
                 fmt::format("no session '{}' in '{}'", one_line(id, 60), root));
}

}  // namespace raider
