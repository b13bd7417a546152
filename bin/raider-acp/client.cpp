#include "client.h"

#include <unistd.h>

#include <csignal>

#include "common/acp/content.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/text/text.h"
#include "dial.h"

namespace raider {
namespace {

constexpr double greeting_seconds = 10;

void tell(std::string_view text) { write_all(STDERR_FILENO, plain_text(text)); }

std::string marked(char mark, const Json& text) {
  std::string lines = text.text();
  if (lines.empty()) return "";
  if (lines.ends_with('\n')) lines.pop_back();
  return mark + replace_all(lines, "\n", std::string{'\n', mark}) + '\n';
}

/// All that a person would consent to; the title alone may be cut.
std::string text_of_question(const Json& params) {
  const Json call = params["toolCall"];
  std::string text = "? " + call["title"].text() + '\n';
  for (const Json& part : call["content"].items())
    text += marked('-', part["oldText"]) + marked('+', part["newText"]) +
            marked(' ', part["content"]["text"]);
  if (call.has("rawInput") && call["content"].item(0)["type"] != "diff")
    text += ' ' + call["rawInput"].dump() + '\n';
  int number = 0;
  for (const Json& option : params["options"].items())
    text += fmt::format("  {}) {}\n", ++number, option["name"].text());
  return text + "Choose a number: ";
}

}  // namespace

Client::Client(const std::string& address, ClientOptions options)
    : Client(dial(address), std::move(options)) {}

Client::Client(Fd socket, ClientOptions options)
    : options_(std::move(options)),
      channel_(
          poller_, Fd::duplicate(socket.get()), Fd::duplicate(socket.get()),
          {.on_request = [this](const RpcRequest& request) { on_question(request); },
           .on_notification =
               [this](const RpcRequest& told) {
                 if (told.method == "session/update") on_update(told.params["update"]);
               },
           .on_garbage =
               [](const std::string& problem) {
                 throw Error("the server does not speak ACP: {}", problem);
               },
           .on_stray_error = [this](const RpcError& error) { farewell_ = ": " + error.message; }}),
      signals_(poller_, {SIGINT}, [this](int signal) {
        if (!is_running_) die_of(signal);
        cancel();
      }) {
  if (options_.answer.empty()) options_.answer = ::isatty(STDIN_FILENO) != 0 ? "ask" : "reject";
}

Exit Client::ping() {
  print(initialize().pretty() + '\n');
  return Exit::ok;
}

Exit Client::prompt(const std::string& text) {
  open_session();
  if (options_.answer == "ask") listen_to_stdin();
  run(text);
  return Exit::ok;
}

Exit Client::converse() {
  open_session();
  listen_to_stdin();
  while (true) {
    if (typed_.empty() && ::isatty(STDIN_FILENO) != 0) tell("> ");
    poller_.wait_until([this] { return !typed_.empty() || !readable_ || channel_.ended(); });
    if (channel_.ended()) throw Error("the server closed the connection");
    if (typed_.empty()) return Exit::ok;
    const std::string line = typed_.front();
    typed_.pop_front();
    if (is_among(line, {"/quit", "/exit", ":q", "quit", "exit"})) return Exit::ok;
    try {
      run(line);
    } catch (const RpcError& error) {
      warn(error.message);
    }
  }
}

Json Client::call(std::string_view method, const Json& params) {
  std::optional<RpcReply> reply;
  channel_.request(method, params, [&](const RpcReply& got) { reply = got; });
  const auto is_over = [&] { return reply || channel_.ended(); };
  if (is_running_)
    poller_.wait_until(is_over);
  else if (!poller_.wait_until(is_over, greeting_seconds))
    throw Error("the server did not answer in {} seconds", greeting_seconds);
  is_running_ = false;
  question_.reset();
  end_line();
  if (!reply) throw Error("the server closed the connection{}", farewell_);
  if (reply->error) throw RpcError(*reply->error);
  return reply->result;
}

Json Client::initialize() {
  Json result = call(
      "initialize",
      Json::object({{"protocolVersion", 1},
                    {"clientInfo", Json::object({{"name", "raider"}, {"version", version()}})}}));
  if (!options_.token.empty() && result["authMethods"].item(0)["id"] == "token")
    call("authenticate", Json::object({{"methodId", "token"},
                                       {"_meta", Json::object({{"token", options_.token}})}}));
  return result;
}

void Client::open_session() {
  initialize();
  Json params = Json::object({{"cwd", real_path(".")}, {"mcpServers", Json::array()}});
  session_ =
      call("session/new", params.set_if_any("raiderName", options_.raider))["sessionId"].text();
}

void Client::run(const std::string& text) {
  is_running_ = true;
  const Json result =
      call("session/prompt",
           Json::object({{"sessionId", session_}, {"prompt", Json::array({text_block(text)})}}));
  print(fmt::format("-- stopReason: {}\n", one_line(result["stopReason"].text(), 40)));
}

void Client::cancel() {
  if (!std::exchange(is_running_, false)) return;  // so that a second Ctrl-C ends us
  channel_.notify("session/cancel", Json::object({{"sessionId", session_}}));
  if (question_) answer({});
}

void Client::listen_to_stdin() {
  readable_ = poller_.on_readable(STDIN_FILENO, [this] {
    if (!input_.fill(STDIN_FILENO)) readable_.reset();
    while (const auto line = input_.next()) on_line(std::string(trim(*line)));
    if (!readable_ && question_) answer(option_of_kind("reject_once"));
  });
}

// What was typed before a question is a prompt, and so approves nothing.
void Client::on_line(const std::string& line) {
  if (line == "/cancel") return cancel();
  if (!question_) return typed_.push_back(line);
  const Json chosen = question_->params["options"].item(
      static_cast<std::size_t>(parse_integer(line).value_or(0) - 1));
  answer(chosen.is_null() ? option_of_kind("reject_once") : chosen);
}

void Client::on_update(const Json& update) {
  if (options_.copies_updates) write_record(STDERR_FILENO, update);
  if (update["sessionUpdate"] == "tool_call") {
    end_line();
    if (!options_.copies_updates) tell("* " + update["title"].text() + '\n');
  }
  const std::string text = update["content"]["text"].text();
  if (update["sessionUpdate"] != "agent_message_chunk" || text.empty()) return;
  print(::isatty(STDOUT_FILENO) != 0 ? plain_text(text) : text);
  is_in_line_ = !text.ends_with('\n');
}

void Client::on_question(const RpcRequest& request) {
  if (request.method != "session/request_permission")
    throw RpcError::unknown_method(request.method);
  question_ = request;
  end_line();
  if (options_.answer == "ask" && readable_) return tell(text_of_question(request.params));
  // Consent to everything is no answer to a question with several.
  const bool allows =
      options_.answer == "allow" && option_of_kind("allow_once")["optionId"] != "option-1";
  if (!allows)
    warn(fmt::format("rejected '{}'\nhint: --answer ask or --answer allow",
                     request.params["toolCall"]["title"].text()));
  answer(option_of_kind(allows ? "allow_once" : "reject_once"));
}

void Client::answer(const Json& option) {
  Json outcome = Json::object({{"outcome", option.is_null() ? "cancelled" : "selected"}});
  outcome.set_if_any("optionId", option["optionId"]);
  channel_.reply(question_->id, Json::object({{"outcome", outcome}}));
  question_.reset();
}

Json Client::option_of_kind(const char* kind) const {
  for (const Json& option : question_->params["options"].items())
    if (option["kind"] == kind) return option;
  return {};
}

void Client::end_line() {
  if (std::exchange(is_in_line_, false)) print("\n");
}

}  // namespace raider
