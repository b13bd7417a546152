#include "cli/invocation.h"

#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

std::optional<CommandLine> Invocation::parse(std::vector<Option> options, std::size_t least,
                                             std::size_t most) const {
  const auto parsed = parse_or_help(synopsis, std::move(options), arguments);
  if (!parsed) return std::nullopt;
  Arguments words = parsed->all;
  std::string root = ".";
  if (words.size() > least) {
    const Layout first{words[0]};
    if (most == 0 || exists(first.config()) || exists(first.socket())) {
      root = words[0];
      words.erase(words.begin());
    }
  }
  if (words.size() < least || words.size() > most) throw UsageError("usage: {}", synopsis);
  if (!is_directory(root)) throw UsageError("'{}' is no directory", root);
  return CommandLine{{real_path(root)}, words};
}

std::vector<Option> AcpFlags::options() {
  return {{"--acp-port N", "serve ACP on this port; 0 takes a free one", store(port)},
          {"--acp-host H", "on this address, not 127.0.0.1; needs a token", store(host)}};
}

}  // namespace raider
