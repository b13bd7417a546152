#include "cli/commands.h"
#include "common/raider/install.h"
#include "config/explain.h"
#include "front/slash/reports.h"
#include "stages/mcp.h"

namespace raider {
namespace {

constexpr int servers_descriptor = 8;

}  // namespace

Exit run_mcp_list(EventLoop& event_loop, const Options& options, const Settings& settings) {
  Mcp mcp(event_loop);
  std::vector<std::string> notices;
  mcp.on_event = [&](const Json& event) { notices.push_back(event["text"].text()); };
  mcp.configure(settings, false);
  const Json listed = settings.keys.redacted(Json::object({{"servers", mcp.list()["servers"]}}));
  mcp.dismiss();
  const std::string text = mcp_text(listed);
  for (std::string& notice : notices) {
    settings.keys.redact(notice);
    // The list itself says why a server has failed.
    if (!notice.empty() && !contains(text, notice.substr(notice.find("': ") + 3))) warn(notice);
  }
  if (options.is_machine_output())
    return print_reports(options, {{"servers", "", "", listed["servers"].items()}});
  print(plain_text(trim(text)) + '\n');
  return Exit::ok;
}

void hand_over_to_mcp_login(const Arguments& arguments) {
  const Settings settings = Settings::load(Options(), Keys::from_environment());
  const Fd servers = Fd::in_memory(servers_command(settings).dump());
  Command command{.argv = arguments, .descriptors = {{servers_descriptor, servers.get()}}};
  command.argv[0] = fmt::format("--servers-fd={}", servers_descriptor);
  command.argv.insert(command.argv.begin(), find_program("raider-mcp"));
  exec(command);
}

}  // namespace raider
