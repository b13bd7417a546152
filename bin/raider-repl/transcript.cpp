#include "transcript.h"

#include <fmt/core.h>

#include <utility>

#include "common/text/text.h"

namespace raider {
namespace {

using Block = Screen::Block;

std::string dollars(double cost) { return fmt::format("${:.{}f}", cost, cost < 0.1 ? 4 : 2); }

}  // namespace

void Transcript::follow(const Json& event) {
  const Terminal terminal = screen_.terminal();
  const auto lines = trace_.follow(event, terminal);
  // A command that changes the mode says so itself.
  const bool is_told = event["type"] == "permission.mode" && !event.has("call");
  if (lines && with_trace_ && !is_told) screen_.print(Block::trace, *lines + '\n');
  screen_.print(Block::text, text_.follow(event, terminal));
  const bool is_own_doing = event["type"] == "permission.denied" && event["by"] == "user";
  if (const std::string warning = warning_in(event); !warning.empty() && !is_own_doing)
    screen_.complain(warning);
  if (event["type"] == "stderr") screen_.complain(event["text"].text());
  if (event["type"] == "run.finished") end_run(event);
}

void Transcript::show_cause(const std::string& message) {
  const Terminal terminal = screen_.terminal();
  const std::string cause = contains(message, "<task-notification>") ? "news from the background"
                                                                     : "scheduled: " + message;
  screen_.print(Block::input,
                terminal.paint(Tone::dim, fit_line("» " + cause, terminal.room())) + '\n');
}

Frame Transcript::activity() const {
  const Terminal terminal = screen_.terminal();
  const std::string text = text_.unfinished(terminal);
  const std::string work = trace_.running(terminal);
  Frame frame;
  if (!text.empty() && screen_.needs_gap_before(Block::text)) frame.rows.emplace_back();
  frame.add(text, terminal);
  if (!work.empty() && (!text.empty() || screen_.needs_gap_before(Block::trace)))
    frame.rows.emplace_back();
  frame.add(work, terminal);
  return frame;
}

void Transcript::end_run(const Json& finished) {
  if (finished["status"] != "completed")
    screen_.complain(ending_of(finished),
                     finished["status"] == "failed" ? Tone::red : Tone::yellow);
  screen_.print(Block::footer,
                paragraph(figures_of(finished), screen_.terminal(), Tone::dim, {"  ", "  "}));
}

std::string Transcript::figures_of(const Json& finished) {
  std::vector<std::string> figures;
  if (const Json sums = finished["metrics"]["usage"]; sums.is_object()) {
    const Usage before = std::exchange(
        usage_,
        {sums["input_tokens"].integer(), sums["output_tokens"].integer(), sums["cost"].number()});
    if (usage_.input_tokens > before.input_tokens)
      figures.push_back(fmt::format("tokens {} in, {} out",
                                    count_text(usage_.input_tokens - before.input_tokens),
                                    count_text(usage_.output_tokens - before.output_tokens)));
    if (usage_.cost > before.cost)
      figures.push_back(dollars(usage_.cost - before.cost) +
                        (before.cost > 0 ? ", " + dollars(usage_.cost) + " in all" : ""));
  }
  const Json context = finished["context"];
  if (const std::int64_t window = context["window"].integer(); window > 0)
    figures.push_back(fmt::format("context {:.0f}% of {}",
                                  100 * context["used"].number() / static_cast<double>(window),
                                  count_text(window)));
  figures.push_back(duration_text(finished["elapsed"].number()));
  return join(figures, " · ");
}

}  // namespace raider
