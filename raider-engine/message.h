#pragma once

#include <string>
#include <vector>

#include "quoted.h"

namespace raider {

/// An image or a PDF.
struct Attachment {
  Quoted media_type;
  /// The data is in base64.
  Quoted data;
  /// A provider has turned it down, so it is not sent again.
  bool refused = false;
  /// It has been part of a request that a provider took.
  bool has_passed = false;

  [[nodiscard]] bool is_pdf() const { return media_type.inside() == "application/pdf"; }
};

/// A call holds its result, so the two cannot be parted or go out of order.
struct Call {
  /// Ours, such as "c1".
  std::string label;
  /// The provider's, else the alias; unique in the conversation.
  Quoted id;
  /// Nine letters and digits, which every provider takes for an id.
  Quoted alias;
  /// `given_name` is as the model gave it, and `name` lacks the characters that providers refuse.
  std::string given_name;
  Quoted name;
  /// A JSON object, and the same as a string, which is how some dialects want it.
  std::string arguments;
  Quoted quoted_arguments;
  /// Why the model's own arguments were unusable; else empty.
  std::string invalid;
  /// Opaque, for the author alone: a JSON object of further members of the call, and a JSON list
  /// of the items that led up to it. Either may be empty.
  std::string extra;
  std::string before;
  /// Until a result comes, this says that there is none.
  Quoted result;
  std::vector<Attachment> attachments;
  bool failed = true;
  bool answered = false;

  /// Empty if the provider gave none.
  [[nodiscard]] std::string given_id() const { return has_given_id() ? id.text() : ""; }
  [[nodiscard]] bool has_given_id() const { return id.json() != alias.json(); }
};

/// The model that wrote a turn. No other one may see the opaque parts of it.
struct Author {
  std::string engine;
  std::string model;

  bool operator==(const Author&) const = default;
};

enum class Role { user, assistant };

struct Message {
  Role role = Role::user;
  Quoted text;
  std::vector<Attachment> attachments;
  std::vector<Call> calls;
  Author author;
  /// What the author needs back with its turn. Only the dialect knows what the JSON means.
  std::string reasoning;
  /// The kind of a user's message that the engine wrote; else empty.
  std::string note;

  [[nodiscard]] bool empty() const { return text.empty() && calls.empty(); }
  [[nodiscard]] bool is_request() const { return role == Role::user && note.empty(); }
};

using Messages = std::vector<Message>;

/// The records that give these messages again, without their attachments.
Json to_records(const Messages& messages);

}  // namespace raider
