#include "project/trust.h"

#include <fts.h>

#include <array>
#include <memory>

#include "common/os/paths.h"
#include "common/raider/program.h"
#include "config/trust/trust_record.h"
#include "project/context/context.h"

namespace raider {
namespace {

/// Shows `context` each folder below the root that has Claude Code files, as a run might.
void visit_nested_folders(Context& context, std::string root) {
  const std::array<char*, 2> roots{root.data(), nullptr};
  const auto close = [](FTS* tree) { ::fts_close(tree); };
  const std::unique_ptr<FTS, decltype(close)> tree(
      ::fts_open(roots.data(), FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, nullptr), close);
  if (!tree) throw SysError("cannot list '{}'", root);
  while (FTSENT* entry = ::fts_read(tree.get())) {
    const std::string path = entry->fts_path;
    const std::string_view name = name_of(path);
    if (entry->fts_level == 0 || entry->fts_info == FTS_DP) continue;
    if (name == ".git" || name == ".raider" || name == ".claude" || name == "node_modules")
      ::fts_set(tree.get(), entry, FTS_SKIP);
    if (name == ".claude" || name == "CLAUDE.md" || name == "CLAUDE.local.md" ||
        name == "AGENTS.md")
      context.reminders_for(parent_of(path));
  }
}

/// A run makes the claims of skills, links and imports as it reads them.
std::vector<Claim> all_claims(const Options& options, Settings settings) {
  settings.trust.admit_all();
  Context context(options, settings);
  if (settings.claude) visit_nested_folders(context, settings.root);
  return settings.trust.claims();
}

std::set<std::string> digests_of(const std::vector<Claim>& claims) {
  std::set<std::string> digests;
  for (const Claim& claim : claims) digests.insert(claim.digest);
  return digests;
}

}  // namespace

void grant_trust(const Settings& settings) {
  TrustRecord(settings.home, settings.root).add(digests_of(settings.trust.claims()));
}

Exit run_trust_command(const Options& options, const Settings& settings) {
  if (options.is_machine_output()) throw UsageError("'raider trust' has no machine output");
  if (options.revoke && options.dry_run)
    throw UsageError("--revoke and --dry-run exclude each other");
  const TrustRecord record(settings.home, settings.root);
  const std::string root = plain_text(settings.root);
  if (options.revoke) {
    print(fmt::format("{} {} trusted.\n", root, record.remove() ? "is no longer" : "was not"));
    return Exit::ok;
  }

  const std::vector<Claim> claims = all_claims(options, settings);
  std::string text;
  bool is_complete = true;
  for (const Claim& claim : claims) {
    is_complete = is_complete && claim.is_granted;
    for (const std::string& line : claim.lines)
      text += fmt::format("  {:<7}  {}\n", claim.is_granted ? "trusted" : "new", line);
  }
  settings.keys.redact(text);
  print(claims.empty() ? root + " asks for nothing that needs trust.\n"
                       : root + " asks for:\n" + text);
  if (!options.dry_run && (!claims.empty() || !record.read().empty()))
    record.write(digests_of(claims));
  if (!is_complete)
    print(options.dry_run ? "Nothing was stored; 'raider trust' grants this.\n"
                          : "Trusted. Whatever of this changes needs 'raider trust' again.\n");
  return Exit::ok;
}

}  // namespace raider
