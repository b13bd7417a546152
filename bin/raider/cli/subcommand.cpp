#include "cli/subcommand.h"

#include "common/text/text.h"

namespace raider {
namespace {

bool may_be_session_id(std::string_view word) {
  if (word.size() == 4) return word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return word.size() > 4 &&
         word.substr(0, 8).find_first_not_of("0123456789") == std::string_view::npos &&
         word.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

Subcommand config_command(const std::vector<std::string>& words, bool leads) {
  if (words.size() == 2 && words[1] == "explain") return Subcommand::config_explain;
  if (!leads) return Subcommand::none;
  if (words.size() == 2 && words[1] == "migrate") return Subcommand::config_migrate;
  throw UsageError(
      "'config' takes 'explain' or 'migrate', and no further word\nhint: quote a prompt that "
      "starts with it");
}

Subcommand session_command(const std::vector<std::string>& words, bool leads) {
  if (words.size() == 2 && words[1] == "list") return Subcommand::session;
  if (words.size() == 3 && is_among(words[1], {"show", "resume", "fork", "rm"}) &&
      (leads || may_be_session_id(words[2])))
    return words[1] == "resume" ? Subcommand::session_resume : Subcommand::session;
  if (!leads) return Subcommand::none;
  throw UsageError(
      "'session' takes 'list', or 'show', 'resume', 'fork' or 'rm' and an id\nhint: quote a prompt "
      "that starts with it");
}

}  // namespace

Subcommand subcommand_of(const Options& options) {
  const std::vector<std::string>& words = options.words.all;
  if (words.empty() || options.words.before_dashes != words.size()) return Subcommand::none;
  const bool leads = options.words.before_options > 0;
  const std::string two = words.size() > 1 ? words[0] + ' ' + words[1] : "";
  if (words[0] == "config") return config_command(words, leads);
  if (words[0] == "session") return session_command(words, leads);
  if (words[0] == "tool" && words.size() <= 2) return Subcommand::tool;
  if (words[0] == "trust" && words.size() == 1) return Subcommand::trust;
  if (words[0] == "doctor" && words.size() == 1) return Subcommand::doctor;
  if (words[0] == "completions" && words.size() == 2 && is_among(words[1], {"bash", "zsh", "fish"}))
    return Subcommand::completions;
  if (words[0] == "undo" && words.size() == 1) return Subcommand::checkpoint;
  if (is_among(words[0], {"undo", "replay"}) && words.size() == 2 && may_be_session_id(words[1]))
    return Subcommand::checkpoint;
  if (words[0] == "acp" && words.size() == 1) return Subcommand::acp;
  if (two == "mcp serve" && words.size() == 2) return Subcommand::mcp_serve;
  if (two == "permissions check" &&
      (words.size() == 3 || (words.size() == 4 && trim(words[3]).starts_with('{'))))
    return Subcommand::permissions_check;
  return Subcommand::none;
}

}  // namespace raider
