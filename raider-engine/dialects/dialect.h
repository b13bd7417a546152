#pragma once

#include <algorithm>
#include <memory>
#include <string>

#include "body.h"
#include "common/http/message.h"
#include "common/text/words.h"
#include "model.h"

namespace raider {

/// Builds a Reply from the events of one response. Its text and its readable reasoning go to the
/// handlers.
class Decoder {
 public:
  Decoder(const Endpoint& endpoint, TextHandler on_text, TextHandler on_reasoning)
      : endpoint_(endpoint), on_text_(std::move(on_text)), on_reasoning_(std::move(on_reasoning)) {}
  virtual ~Decoder() = default;

  virtual void take(const Json& event) = 0;
  /// Whether the end marker has come. Without it, what has come is no answer.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  /// Once it is complete.
  virtual Reply finish() { return std::move(reply_); }

 protected:
  const Endpoint& endpoint_;
  TextHandler on_text_;
  TextHandler on_reasoning_;
  Reply reply_;
  bool is_complete_ = false;
};

template <class Kind>
std::unique_ptr<Decoder> make_decoder(const Endpoint& endpoint, TextHandler on_text,
                                      TextHandler on_reasoning) {
  return std::make_unique<Kind>(endpoint, std::move(on_text), std::move(on_reasoning));
}

/// How a response parts its JSON documents.
enum class Framing { events, lines, whole };

/// The wire format that several engines may share. Paths are below the endpoint's URL.
struct Dialect {
  std::string (*path)(const Endpoint&);
  /// Of the page of models after `last`, which is null at first; empty after the final one.
  std::string (*list_path)(const Endpoint&, const Json& last);
  /// Other than the key.
  HttpHeaders (*headers)(const Endpoint&);
  /// The messages go last, so that a request only ever extends the one before it.
  void (*write)(Body&, const Endpoint&, const Conversation&);
  std::unique_ptr<Decoder> (*decoder)(const Endpoint&, TextHandler, TextHandler);
  Framing framing = Framing::events;
};

extern const Dialect aki_dialect;
extern const Dialect anthropic_dialect;
extern const Dialect chat_dialect;
extern const Dialect gemini_dialect;
extern const Dialect ollama_dialect;
extern const Dialect responses_dialect;

/// The scripted model has none, and must not be asked for it.
const Dialect& dialect_of(const Endpoint& endpoint);

// What several dialects do alike.

/// A count that a provider may leave out. It is capped, so that no sum of them overflows.
inline std::optional<std::int64_t> reported(const Json& count) {
  if (!count.is_number()) return std::nullopt;
  return std::clamp<std::int64_t>(count.integer(), 0, 1'000'000'000);
}

/// OpenAI's two dialects differ only in the names of these counts.
Usage openai_usage(const Json& usage, const std::string& input, const std::string& output);

HttpHeaders no_headers(const Endpoint& endpoint);
std::string unpaged_list_path(const Endpoint& endpoint, const Json& last);

/// Opens the request with a dialect's `fields`, the engine's and the user's, less those that were
/// refused.
Body& open_request(Body& body, const Endpoint& endpoint, Json fields);
/// Sets the field by which the provider finds this conversation's cached prompt, if it has one.
void set_cache_key(Json& fields, const Endpoint& endpoint, const Conversation& conversation);
/// Returns the tools that the provider has not refused.
std::vector<const Tool*> offered_tools(const Endpoint& endpoint, const Conversation& conversation);
/// Returns the messages that say something and, where roles have to alternate, short ones between
/// them.
std::vector<const Message*> sent_messages(const Endpoint& endpoint,
                                          const Conversation& conversation);
bool alternates_roles(const Endpoint& endpoint);

/// The provider's id of a call if it is fit for any provider, else the alias.
const Quoted& portable_id(const Call& call);
/// The `tools` member of a chat request, if there are any.
void write_function_tools(Body& body, const std::vector<const Tool*>& tools);

/// The text as a JSON string, with a note for each attachment that the model does not take.
Body& write_text(Body& body, const Endpoint& endpoint, const Quoted& text,
                 const std::vector<Attachment>& attachments);
using Attachments = std::vector<const Attachment*>;
/// Returns those attachments that the model takes.
Attachments taken(const Endpoint& endpoint, const std::vector<Attachment>& attachments);
Attachments taken(const Endpoint& endpoint, const std::vector<Call>& calls);
Body& write_data_url(Body& body, const Attachment& attachment);

/// Opens the user's message that carries what a dialect's results cannot. JSON.
inline constexpr const char* results_attached =
    R"("The tool results above came with these files.")";

}  // namespace raider
