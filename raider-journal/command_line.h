#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/encoding/format.h"
#include "common/json/json.h"
#include "common/text/counted.h"

namespace raider {

Option root_option(std::string& root);
Option status_option(std::optional<int>& fd);

/// What the commands on existing sessions take.
struct CommandLine {
  struct Grammar {
    std::string_view name;
    /// This names the one word that it takes, and is empty if it takes none.
    std::string_view operand = "ID";
    bool has_documents = true;
    std::vector<Option> options;
  };

  /// The root is an absolute path.
  std::string root;
  /// This is the operand: a session's id in any of its forms, or a text to look for.
  std::string reference;
  std::optional<Encoding> encoding;

  /// Empty if --help or --version was answered.
  static std::optional<CommandLine> parse(Grammar grammar, const Arguments& arguments);

  /// Prints the document, with its `version`, if one was asked for; else `text`.
  void answer(Json document, std::string_view text = {}) const;
};

}  // namespace raider
