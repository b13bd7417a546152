#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A server's request for input (an elicitation), as a series of plain questions for the person:
/// one for each field, and a last one in which to send, change or decline it all.
class Form {
 public:
  Form(std::string server, const Json& request);

  /// The reply that needs nobody: it accepts if the defaults fill all required fields.
  static Json filled_with_defaults(const Json& request);
  /// The reply where nobody could be asked, or the call has ended.
  static Json cancelled();

  /// The `question` and `options` of the next question.
  [[nodiscard]] Json question() const;
  /// Takes the answer to that question, and returns the reply for the server once there is one.
  std::optional<Json> take(std::string_view answer);

 private:
  struct Field {
    std::string name;
    Json schema;
    bool is_required;
  };

  [[nodiscard]] Json field_question(const Field& field) const;
  [[nodiscard]] Json last_question() const;
  std::optional<Json> take_last(std::string_view answer);

  std::string server_;
  std::string message_;
  /// The page to which the server sends the person in place of a form.
  std::string url_;
  std::vector<Field> fields_;
  std::size_t next_ = 0;
  Json content_ = Json::object();
  /// What was wrong with the last answer.
  std::string complaint_;
};

}  // namespace raider
