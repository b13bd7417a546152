#pragma once

#include <deque>
#include <list>

#include "content.h"
#include "form.h"
#include "roster.h"

namespace raider {

/// The commands that await an answer: `list`, `tool.call` and `prompt`. Each gets exactly one.
class Errands {
 public:
  Errands(Roster& roster, Server::Emit emit) : roster_(roster), emit_(std::move(emit)) {}

  void add(const Json& command);
  /// Takes the person's answer to the `request.ask` of a call: a record `tool.answer`.
  void take_answer(const Json& answer);
  /// Cancels the forms that wait, since no answer can come any more.
  void dismiss_forms();
  /// Cancels one tool call; or, for an empty id, all of them and all prompts.
  void cancel(const std::string& call);
  /// Sends off those whose servers are ready now. Not for use inside a handler.
  void advance();
  [[nodiscard]] bool empty() const { return errands_.empty(); }

 private:
  struct OpenForm {
    Form form;
    std::function<void(const Json&)> reply;
  };
  struct Errand {
    Json command;
    /// Names its questions to the servers.
    std::string tag;
    enum class Stage { waiting, refreshing, sent, asking, over } stage = Stage::waiting;
    bool has_restarted = false;
    /// The person is asked about the first of these.
    std::deque<OpenForm> forms;
    /// In the stateless revision a request is repeated with the input that the server wanted.
    int rounds = 0;
    Json request_state;
    Json input_responses;
    double last_progress = 0;
  };
  using Reader = std::function<Content(const Json& result)>;

  void advance(Errand& errand);
  void list(Errand& errand);
  void list_resources(Errand& errand);
  void find_tools(Errand& errand);
  void use_offer(Errand& errand);
  bool is_ready(Server& server, Errand& errand);
  void ask(Server& server, Errand& errand, const std::string& method, const Json& params,
           const Reader& read);
  void gather_input(const Server& server, Errand& errand, const Json& interim);
  void add_form(const Server& server, Errand& errand, const Json& request,
                std::function<void(const Json&)> reply);
  void ask_person(const Errand& errand);
  static void dismiss_forms(Errand& errand);
  void show_progress(Errand& errand, const std::string& text);
  void finish(Errand& errand, const Content& content, bool is_cancelled = false);

  Roster& roster_;
  Server::Emit emit_;
  std::list<Errand> errands_;
  std::size_t count_ = 0;
};

}  // namespace raider
