#include "status.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/render/layout.h"
#include "common/render/remarks.h"
#include "common/text/text.h"
#include "request.h"

namespace raider {
namespace {

std::string with_tilde(const std::string& path) {
  const std::string home = get_env("HOME").value_or("/");
  return home != "/" && is_within(path, home) ? '~' + path.substr(home.size()) : path;
}

}  // namespace

void Status::take_report(const Json& report) {
  engine = report["engine"].text();
  model = report["model"].text();
  mode = report["mode"].text();
  root = report["root"].text();
  session = report["session"].text();
  packs = report["packs"].strings();
  providers = report["providers"].strings();
  memory_files = report["memory_files"].strings();
  untrusted = report["untrusted"].strings();
  todos = report["todos"];
  needs_setup = report["needs_setup"].flag();
  commands = own_commands();
  for (const Json& command : report["commands"].items()) {
    const std::string name = '/' + one_line(command["name"].text(), 200);
    commands.push_back({name, command["description"].text(), name});
  }
  std::ranges::sort(commands, {}, &Choice::label);
}

void Status::take_stats(const Json& stats) {
  if (!stats.has("context")) return;
  context = stats["context"];
  effort = stats["effort"].text();
  is_priced = stats["priced"].flag();
}

void Status::follow(const Json& event) {
  const Json type = event["type"];
  if (type == "run.started") session = event["session"].text();
  if (type == "permission.mode") mode = event["to"].text();
  if (type == "model.usage") {
    cost += event["cost"].number();
    if (event["purpose"] == "chat")
      context.set("used", event["input_tokens"].integer() + event["output_tokens"].integer());
  }
  if (type != "run.finished") return;
  // Only this sum has what the subagents cost.
  cost = event["metrics"]["usage"]["cost"].number(cost);
  if (event.has("context")) context = event["context"];
}

std::string Status::banner(const Terminal& terminal) const {
  std::vector<std::string> facts{with_tilde(root), mode + " mode"};
  if (!session.empty()) facts.push_back("session " + session);
  if (!packs.empty()) facts.push_back("packs: " + join(packs, ", "));
  if (!providers.empty()) facts.push_back("providers: " + join(providers, ", "));
  const std::string title =
      fmt::format("{} {}  {}", terminal.paint(Tone::bold, "raider"), version(),
                  terminal.paint(Tone::cyan, one_line(engine + ' ' + model, 200)));
  return wrapped(title, terminal.room()) + paragraph(join(facts, " · "), terminal, Tone::dim);
}

std::string Status::line(const Terminal& terminal) const {
  std::vector<std::string> facts{mode};
  if (!effort.empty()) facts.insert(facts.begin(), "effort " + effort);
  const double window = context["window"].number();
  if (window > 0)
    facts.push_back(fmt::format("context {:.0f}%", 100 * context["used"].number() / window));
  if (is_priced || cost > 0) facts.push_back(cost_text(cost));
  // In a narrow window the model's name gives way first.
  constexpr std::size_t shortest_name = 8;
  const std::size_t room = std::max<std::size_t>(terminal.room(), 2) - 2;
  const std::string rest = " · " + join(facts, " · ");
  const std::string name =
      fit_line(model.empty() ? engine : model,
               std::max(room - std::min(room, columns_of(rest)), shortest_name));
  return "  " + terminal.paint(Tone::dim, fit_line(name + rest, room));
}

std::vector<Choice> Status::commands_like(std::string_view word) const {
  std::vector<Choice> found;
  for (const bool at_start : {true, false})
    std::ranges::copy_if(commands, std::back_inserter(found), [&](const Choice& one) {
      return contains(one.label, word.substr(1)) && one.label.starts_with(word) == at_start;
    });
  return found;
}

}  // namespace raider
