#include "project/trust.h"

#include <fts.h>

#include <array>
#include <memory>

#include "common/digest/digest.h"
#include "common/encoding/encode.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "config/config_file.h"
#include "config/trust/trust_record.h"
#include "project/context/context.h"

namespace raider {
namespace {

/// Shows `context` each folder below the root that has instructions or skills, as a run might.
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
    if (name == ".git" || name == ".raider" || name == ".claude" || name == ".agents" ||
        name == "node_modules")
      ::fts_set(tree.get(), entry, FTS_SKIP);
    if (name == ".claude" || name == ".agents" || name == "CLAUDE.md" ||
        name == "CLAUDE.local.md" || name == "AGENTS.md")
      context.reminders_for(parent_of(path));
  }
}

/// The Hall asks for this one when it starts.
void note_hall_claim(const Settings& settings) {
  const std::string text = read_settings_text(join_path(settings.root, ".raider-hall.yml"));
  std::vector<std::string> lines;
  for (const std::string& line : split(with_plain_lines(text), '\n')) {
    const std::size_t token = line.find("token:");
    const bool is_token_alone = token != std::string::npos && trim(line.substr(0, token)).empty() &&
                                split(line, ' ').size() == 2;
    lines.push_back(".raider-hall.yml: " +
                    (is_token_alone ? line.substr(0, token) + "token: (set)" : line));
  }
  if (exists(join_path(settings.root, ".raider-hall.yml")))
    settings.trust.admit(make_claim("the Hall", lines, Json::array({"hall", sha256_hex(text)})));
}

Json document_of(const std::vector<Claim>& claims, const Settings& settings, bool are_granted) {
  Json list = Json::array();
  for (const Claim& claim : claims)
    list.push(Json::object({{"kind", claim.kind},
                            {"lines", claim.lines},
                            {"trusted", claim.is_granted || are_granted}}));
  return settings.keys.redacted(
      Json::object({{"version", format_version}, {"root", settings.root}, {"claims", list}}));
}

/// A run makes the claims of skills, links and imports as it reads them.
std::vector<Claim> all_claims(const Options& options, Settings settings) {
  settings.trust.admit_all();
  Context context(options, settings);
  visit_nested_folders(context, settings.root);
  note_hall_claim(settings);
  return settings.trust.claims();
}

}  // namespace

void grant_trust(const Settings& settings) {
  TrustRecord(settings.home, settings.root).grant(settings.trust.claims(), true);
}

Exit run_trust_command(const Options& options, const Settings& settings) {
  const auto& format = options.format.chosen();
  if (options.revoke && format) throw UsageError("--revoke has no machine output");
  if (options.revoke && options.dry_run)
    throw UsageError("--revoke and --dry-run exclude each other");
  const TrustRecord record(settings.home, settings.root);
  const std::string root = plain_text(settings.root);
  if (options.revoke) {
    print(fmt::format("{} {} trusted.\n", root, record.remove() ? "is no longer" : "was not"));
    return Exit::ok;
  }

  const std::vector<Claim> claims = all_claims(options, settings);
  if (!options.dry_run && (!claims.empty() || !record.read().digests.empty()))
    record.grant(claims, false);
  if (format) {
    print(encode_document(document_of(claims, settings, !options.dry_run), format->encoding));
    return Exit::ok;
  }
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
  if (!is_complete)
    print(options.dry_run ? "Nothing was stored; 'raider trust' grants this.\n"
                          : "Trusted. Whatever of this changes needs 'raider trust' again.\n");
  return Exit::ok;
}

}  // namespace raider
