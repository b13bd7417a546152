#include "transcript.h"

#include <fmt/core.h>

#include <utility>

#include "common/text/text.h"

namespace raider {
namespace {

using Block = Screen::Block;

std::string painted_diff(std::string_view diff, const Terminal& terminal) {
  const std::string text = plain_text(diff);
  std::string rows;
  for (const std::string_view line : lines_of(text))
    rows += terminal.paint(line.starts_with("diff ") ? Tone::bold : diff_tone(line), line) + '\n';
  return rows;
}

}  // namespace

void Transcript::follow(const Json& event) {
  const Terminal terminal = screen_.terminal();
  if (with_trace_) screen_.print(Block::trace, details_.follow_reasoning(event, terminal));
  const auto lines = trace_.follow(event, terminal);
  // A command that changes the mode says so itself, and the standing line shows what a key did.
  const bool is_told = event["type"] == "permission.mode" && !event.has("call");
  if (lines && with_trace_ && !is_told) screen_.print(Block::trace, *lines + '\n');
  if (with_trace_) screen_.print(Block::trace, details_.follow_calls(event, terminal));
  screen_.print(Block::text, text_.follow(event, terminal));
  const bool is_own_doing = event["type"] == "permission.denied" && event["by"] == "user";
  if (const std::string warning = warning_in(event); !warning.empty() && !is_own_doing)
    screen_.complain(warning);
  if (event["type"] == "ready") usage_ = {};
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

void Transcript::show_report(const Json& reply) {
  const std::string& text = reply["text"].text();
  if (text.empty()) return;
  screen_.print(Block::text, reply["format"] == "diff" ? painted_diff(text, screen_.terminal())
                                                       : plain_text(text) + '\n');
}

void Transcript::show_recent(const Json& messages, const std::string& prompt) {
  constexpr std::size_t longest_prompt = 400;
  constexpr std::size_t longest_answer = 2000;
  const Terminal terminal = screen_.terminal();
  for (const Json& message : messages.items()) {
    const std::string& content = message["content"].text();
    if (message["role"] == "user") {
      screen_.print(Block::input, paragraph(one_line(content, longest_prompt), terminal, Tone::bold,
                                            {prompt, "  "}));
      continue;
    }
    last_answer_ = content;
    ModelText text;
    Json shown = message;
    shown.set("type", "message").set("content", cut_middle(content, longest_answer));
    screen_.print(Block::text, text.follow(shown, terminal));
  }
}

void Transcript::expand() {
  const Terminal terminal = screen_.terminal();
  const std::string rows = folds_.expand(terminal);
  screen_.print(
      Block::trace,
      rows.empty() ? paragraph("nothing is folded", terminal, Tone::dim, {"  ", "  "}) : rows);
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
  frame.add(details_.live(terminal), terminal);
  return frame;
}

void Transcript::end_run(const Json& finished) {
  if (finished.has("response")) last_answer_ = finished["response"].text();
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
      figures.push_back(
          cost_text(usage_.cost - before.cost) +
          (before.cost > 0 && !has_keys_ ? ", " + cost_text(usage_.cost) + " in all" : ""));
  }
  const Json context = finished["context"];
  if (const std::int64_t window = context["window"].integer(); window > 0 && !has_keys_)
    figures.push_back(fmt::format("context {:.0f}% of {}",
                                  100 * context["used"].number() / static_cast<double>(window),
                                  count_text(window)));
  figures.push_back(duration_text(finished["elapsed"].number()));
  return join(figures, " · ");
}

}  // namespace raider
