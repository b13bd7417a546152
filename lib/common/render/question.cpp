#include "common/render/question.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/raider/answers.h"
#include "common/render/layout.h"
#include "common/render/markdown.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Every row stands behind a bar that its text cannot leave, so it cannot pass for one of ours.
/// A row that only goes on has a bar of its own kind.
std::string quoted(std::string_view text, const Terminal& terminal,
                   Tone (*tone_of)(std::string_view) = nullptr) {
  const Wrap bars{terminal.paint(Tone::yellow, "│ "), terminal.paint(Tone::yellow, "┆ "), false};
  std::string rows;
  for (const std::string_view line : lines_of(text))
    rows += wrapped(spelled_out(line, terminal, tone_of != nullptr ? tone_of(line) : Tone::plain),
                    terminal.room(), bars);
  return rows;
}

std::string heading(const std::string& title, const std::string& aside, const Terminal& terminal) {
  const std::string why =
      aside.empty() ? "" : "  " + terminal.paint(Tone::dim, one_line(aside, 400));
  return wrapped(
      terminal.paint(Tone::yellow, "? ") + terminal.paint(Tone::bold, one_line(title, 400)) + why,
      terminal.room(), {"", "  "});
}

std::string choice(std::string_view key, std::string_view meaning, const Terminal& terminal) {
  const std::string line = spelled_out(replace_all(meaning, "\n", "<LF>"), terminal);
  return wrapped(
      line, terminal.room(),
      {fmt::format("  {}  ", terminal.paint(Tone::cyan, key)), std::string(key.size() + 4, ' ')});
}

/// All of them, since any may matter. The command comes last, next to the choices.
std::string arguments_of(const Json& arguments, const Terminal& terminal) {
  const Json command = arguments["command"];
  std::string rows;
  for (const auto& [name, value] : arguments.members()) {
    if (name == "command" && command.is_string()) continue;
    const std::string text = value.is_string() ? value.text() : value.dump();
    const bool is_block = contains(text, "\n");
    const std::string label = terminal.paint(Tone::dim, one_line(name, 100) + ':');
    rows += wrapped(is_block ? label : label + ' ' + spelled_out(text, terminal), terminal.room(),
                    {"  ", "    ", false});
    if (is_block) rows += quoted(text, terminal);
  }
  return rows + quoted(command.text(), terminal, [](std::string_view) { return Tone::bold; });
}

std::string rendered(const std::string& text, Terminal terminal) {
  if (!terminal.can_redraw) return quoted(text, terminal);
  const std::string bar = terminal.paint(Tone::yellow, "│ ");
  const std::size_t room = terminal.room();
  terminal.columns = std::max<std::size_t>(terminal.columns, 4) - 2;
  Markdown markdown;
  std::string inner = markdown.add(text, terminal);
  inner += markdown.finish(terminal);
  std::string rows;
  for (const std::string_view row : lines_of(inner)) rows += wrapped(row, room, {bar, bar, false});
  return rows;
}

}  // namespace

Question::Question(Json event) : event_(std::move(event)) {
  if (event_.has("plan")) kind_ = Kind::plan;
  if (event_["type"] == "question.asked") kind_ = Kind::open;
}

Question Question::about_trust(const std::vector<std::string>& untrusted) {
  Question question(Json::object({{"untrusted", untrusted}}));
  question.kind_ = Kind::trust;
  return question;
}

std::string Question::text(const Terminal& terminal) const {
  std::string rows = stakes(terminal);
  const std::string offer = choices(terminal);
  const auto height = static_cast<std::size_t>(std::ranges::count(rows + offer, '\n'));
  // Blank lines must not push the start of a command out of sight unnoticed.
  if (height + 4 > terminal.rows)
    rows += paragraph("This is taller than the window: scroll up to read it all.", terminal,
                      Tone::yellow, {"  ", "  "});
  return offer.empty() ? rows : rows + '\n' + offer;
}

std::string Question::stakes(const Terminal& terminal) const {
  const std::string asker = event_.has("agent") ? " for the agent " + event_["agent"].text() : "";
  if (kind_ == Kind::open)
    return heading("A question for you", "", terminal) +
           rendered(event_["question"].text(), terminal);
  if (kind_ == Kind::plan)
    return heading("Go ahead with this plan?", "", terminal) +
           rendered(event_["plan"].text(), terminal);
  if (kind_ == Kind::trust)
    return heading("Trust this project?", "its files would run programs or widen rights",
                   terminal) +
           quoted(join(event_["untrusted"].strings(), "\n"), terminal);
  const std::string preview = event_["preview"].text();
  return heading(fmt::format("Allow {}{}?", event_["tool"].text(), asker), event_["reason"].text(),
                 terminal) +
         (preview.empty() ? arguments_of(event_["arguments"], terminal)
                          : quoted(preview, terminal, diff_tone));
}

std::string Question::choices(const Terminal& terminal) const {
  if (kind_ == Kind::trust)
    return choice("y", "yes, until these settings change", terminal) +
           choice("n", "no, go on without them", terminal);
  std::string rows;
  if (kind_ == Kind::open) {
    int number = 0;
    for (const std::string& option : event_["options"].strings())
      rows += choice(std::to_string(++number), one_line(option, 2000), terminal);
    return rows + paragraph(rows.empty() ? "" : "a number, or your own words", terminal, Tone::dim,
                            {"  ", "  "});
  }
  for (const Consent& consent : consents_for(event_))
    rows += choice(consent.word.substr(0, 1), consent.meaning, terminal);
  return rows + choice("n", "no; what you add after the n goes to the model", terminal);
}

std::string Question::label() const { return answer_label(event_); }

std::optional<Json> Question::answer_for(std::string_view line) const {
  return typed_answer(event_, line);
}

Json Question::refusal(const std::string& reason) const { return refusing_answer(event_, reason); }

bool Question::is_settled_by(const Json& event) const {
  if (kind_ == Kind::trust) return false;
  const Json type = event["type"];
  const bool ends_call =
      type == "tool.result" || type == "permission.denied" || type == "permission.granted";
  return type == "run.finished" || (ends_call && event["call"] == event_["call"]);
}

}  // namespace raider
