#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command_line.h"
#include "store.h"

namespace raider {

/// What a list of sessions tells of one of them.
struct Summary {
  std::string id;
  std::string path;
  std::string created;
  /// These are the epoch seconds of its first record and of its last write.
  double time = 0;
  double updated = 0;
  std::size_t runs = 0;
  std::string status;
  std::optional<std::string> prompt;
  /// This is absent where not all lines were read.
  std::optional<std::size_t> damaged;
  std::string parent;
  std::string agent;
  /// A session is a conversation if it began in the REPL, or has several runs.
  bool is_conversation = false;
  /// A search puts the text around its first match here.
  std::string match;

  /// Reads the whole journal. Each entry also goes to `visit`, if that is given.
  static Summary of(const Store& store, const std::string& id,
                    const std::function<void(const Entry&)>& visit = {});
  /// Reads only the start and the end of the journal, so its size does not matter.
  static Summary of_ends(const Store& store, const std::string& id);

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text() const;
};

/// The sessions of a project, newest first.
struct Summaries {
  std::vector<Summary> all;
  /// A journal that cannot be read is named on stderr, and makes this a failure.
  Exit exit = Exit::ok;

  static Summaries of(const std::string& root,
                      const std::function<Summary(const Store&, const std::string& id)>& summarise);
  /// Prints a line for each, or a document with `sessions` and the members of `more`.
  void print(const CommandLine& line, Json more = Json::object()) const;
};

}  // namespace raider
