#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// What a model gets to see of a server's answer.
struct Content {
  /// Takes the result of a `tools/call`.
  static Content of_result(const Json& result);
  static Content failure(std::string text) { return {.text = std::move(text), .failed = true}; }

  /// One block of a result or a prompt. What a model cannot take becomes a note.
  void add_block(const Json& block);
  /// Adds one of the `contents` of a resource.
  void add_resource(const Json& resource);
  void add_line(const std::string& line);
  /// Cuts the text, with a note. An error keeps its start and its end.
  void cap(std::size_t max_characters);

  std::string text;
  Json images = Json::array();
  bool failed = false;

 private:
  void add_data(const std::string& what, const std::string& media_type, std::string data);
};

}  // namespace raider
