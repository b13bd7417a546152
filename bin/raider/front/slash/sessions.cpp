#include "front/slash/sessions.h"

#include <fcntl.h>

#include <algorithm>
#include <deque>
#include <ranges>

#include "common/os/clock.h"
#include "common/text/counted.h"
#include "front/menu.h"
#include "stages/history.h"

namespace raider {
namespace {

/// A run that a person's prompt started.
struct Point {
  std::string run;
  double time = 0;
  std::string prompt;
};

/// What raider adds to a prompt stands behind it, as a reminder.
std::string as_typed(const std::string& content) {
  return std::string(trim(content.substr(0, content.find("<system-reminder>"))));
}

bool is_prompt(const Json& event) {
  return event["type"] == "message" && event["role"] == "user" && !event.has("notification") &&
         !event.has("hook") && !as_typed(event["content"].text()).empty();
}

std::string age_text(double time) {
  const auto minutes =
      static_cast<std::int64_t>(std::clamp(epoch_seconds() - time, 0.0, 1e10) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return fmt::format("{} min ago", minutes);
  const std::int64_t hours = minutes / 60;
  return (hours < 48 ? counted(hours, "hour") : counted(hours / 24, "day")) + " ago";
}

std::string session_of(Conversation& c, std::string_view command) {
  if (c.options.no_session)
    throw Error("'{}' needs a session, and --no-session records none", command);
  std::string session = c.stages.output.await_session();
  if (session.empty()) throw Error("there has been no prompt yet");
  c.stages.output.await_all_recorded();
  return session;
}

/// The prompts that still stand, oldest first.
std::vector<Point> points_of(Conversation& c) {
  std::vector<Point> points;
  Point started;
  for (const Json& event : recorded_events(c.settings.root, session_of(c, "/rewind"),
                                           {"run.started", "message", "history.rewound"})) {
    if (event["type"] == "run.started") started = {event["run"].text(), event["time"].number()};
    if (event["type"] == "history.rewound")
      points.erase(std::ranges::find(points, event["before"].text(), &Point::run), points.end());
    if (!is_prompt(event) || started.run.empty()) continue;
    started.prompt = as_typed(event["content"].text());
    points.push_back(std::exchange(started, {}));
  }
  if (points.empty()) throw Error("there is no prompt to go back to");
  return points;
}

SlashReply offer(const Menu& menu) { return {menu.text(), Json::object({{"menu", menu.json()}})}; }

SlashReply offer_points(const std::vector<Point>& points) {
  Menu menu("Go back to before which prompt?");
  for (const Point& point : std::views::reverse(points))
    menu.add(one_line(point.prompt, 200), age_text(point.time), "/rewind " + point.run);
  return offer(menu);
}

SlashReply offer_parts(const Point& point) {
  const std::string command = "/rewind " + point.run;
  Menu menu(fmt::format("Restore what, to before '{}'?", one_line(point.prompt, 60)));
  menu.add("both", "the conversation and the files", command + " both");
  menu.add("conversation", "the files stay as they are", command + " conversation");
  menu.add("files", "the conversation goes on", command + " files");
  return offer(menu);
}

/// The files come first: if they cannot be restored, nothing has changed.
SlashReply rewind_to(Conversation& c, const Point& point, const std::string& part) {
  SlashReply reply;
  if (part != "conversation")
    reply.text =
        trim(c.checkpoints.undo({.since = point.time}, c.options.interactive ? c.person : nullptr));
  if (part == "files") {
    c.inbox.steering.push_back(
        reminder("The user took back your changes to files:\n" + cut_middle(reply.text, 4000)));
    return reply;
  }
  c.rewind(point.run);
  reply.text += fmt::format("\nThe conversation is back before '{}'.", one_line(point.prompt, 60));
  reply.members.set("draft", point.prompt);
  return reply;
}

SlashReply offer_sessions(Conversation& c) {
  std::vector<Json> sessions =
      Json::parse(ask_journal(c.settings.root, {"list", "--brief", "--json"}))["sessions"].items();
  std::ranges::sort(sessions, std::greater(),
                    [](const Json& one) { return one["updated"].number(); });
  const std::string own = c.stages.output.session_id();
  Menu menu("Resume which session?");
  bool has_any = false;
  for (const bool of_conversations : {true, false})
    for (const Json& session : sessions) {
      const std::string id = session["id"].text();
      if (session["conversation"].flag() != of_conversations || session.has("parent") || id == own)
        continue;
      has_any = true;
      menu.add(
          one_line(as_typed(session["prompt"].text()), 200),
          fmt::format("{} · {} · {}", age_text(session["updated"].number()),
                      of_conversations ? counted(session["runs"].integer(), "turn") : "one-shot",
                      last_characters(id, 4)),
          "/resume " + id);
    }
  return has_any ? offer(menu) : SlashReply{"This project has no other session."};
}

}  // namespace

SlashResult rewind_command(Conversation& c, const std::string& rest) {
  const std::vector<std::string> words = split(rest, ' ');
  if (words.size() > 2 ||
      (words.size() == 2 && !is_among(words[1], {"conversation", "files", "both"})))
    throw UsageError("usage: /rewind [RUN [conversation|files|both]]");
  const std::vector<Point> points = points_of(c);
  if (words.empty()) return offer_points(points);
  const auto point = std::ranges::find(points, words[0], &Point::run);
  if (point == points.end())
    throw UsageError("no prompt has the run '{}'\nhint: /rewind lists them", words[0]);
  if (words.size() == 1) return offer_parts(*point);
  return rewind_to(c, *point, words[1]);
}

SlashResult resume_command(Conversation& c, const std::string& rest) {
  if (c.options.no_session) throw Error("'/resume' and --no-session exclude each other");
  if (rest.empty()) return offer_sessions(c);
  return SlashReply{"", Json::object({{"resume", rest}})};
}

SlashResult export_command(Conversation& c, const std::string& rest) {
  const std::string session = session_of(c, "/export");
  const std::string path = c.settings.resolved(rest.empty() ? "raider-" + session + ".md" : rest);
  const std::string text = ask_journal(c.settings.root, {"show", session, "--markdown"});
  write_all(Fd::open(path, O_WRONLY | O_CREAT | O_EXCL, 0600).get(), text);
  return "Wrote " + c.settings.shown(path);
}

Json recent_messages(Conversation& c) {
  const History history = read_history(c.settings.root, c.stages.output.await_session(), false);
  constexpr std::size_t most_prompts = 2;
  std::deque<Json> messages;
  std::size_t prompts = 0;
  // From the end, since the history may be long.
  for (std::string_view rest = trim(history.records); !rest.empty() && prompts < most_prompts;) {
    const std::size_t start = rest.rfind('\n') + 1;
    const Json item = Json::parse(rest.substr(start));
    rest = trim(rest.substr(0, start));
    const std::string& content = item["content"].text();
    if (is_prompt(item)) {
      ++prompts;
      messages.push_front(Json::object({{"role", "user"}, {"content", as_typed(content)}}));
    } else if (item["type"] == "message" && item["role"] == "assistant") {
      messages.push_front(Json::object({{"role", "assistant"}, {"content", content}}));
    }
  }
  return std::vector<Json>(messages.begin(), messages.end());
}

}  // namespace raider
