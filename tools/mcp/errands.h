#pragma once

#include <list>

#include "content.h"
#include "roster.h"

namespace raider {

/// The commands that await an answer: `list`, `tool.call` and `prompt`. Each gets exactly one.
class Errands {
 public:
  Errands(Roster& roster, Server::Emit emit) : roster_(roster), emit_(std::move(emit)) {}

  void add(const Json& command);
  /// One tool call; or, for an empty id, all of them and all prompts.
  void cancel(const std::string& call);
  /// Sends off those whose servers are ready now. Not for use inside a handler.
  void advance();
  [[nodiscard]] bool empty() const { return errands_.empty(); }

 private:
  struct Errand {
    Json command;
    /// Names its questions to the servers.
    std::string tag;
    enum class Stage { waiting, refreshing, sent, over } stage = Stage::waiting;
    bool has_restarted = false;
  };
  using Reader = std::function<Content(const Json& result)>;

  void advance(Errand& errand);
  void list(Errand& errand);
  void list_resources(Errand& errand);
  void use_offer(Errand& errand);
  bool is_ready(Server& server, Errand& errand);
  void ask(Server& server, Errand& errand, const std::string& method, const Json& params,
           const Reader& read);
  void finish(Errand& errand, const Content& content, bool is_cancelled = false);

  Roster& roster_;
  Server::Emit emit_;
  std::list<Errand> errands_;
  std::size_t count_ = 0;
};

}  // namespace raider
