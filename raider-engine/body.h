#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quoted.h"

namespace raider {

/// The JSON of a request, as views of literals and of the conversation, which must not change
/// while the request is sent. A temporary string is kept.
class Body {
 public:
  Body& operator<<(std::string_view json) {
    // The first member of the outer object needs no comma.
    if (pieces_.size() == 1 && pieces_[0] == "{" && json.starts_with(',')) json.remove_prefix(1);
    pieces_.push_back(json);
    return *this;
  }
  Body& operator<<(const char* json) { return *this << std::string_view(json); }
  Body& operator<<(std::string&& json) { return *this << kept_.emplace_front(std::move(json)); }
  Body& operator<<(const Quoted& text) { return *this << text.json(); }
  Body& operator<<(Quoted&&) = delete;

  /// Opens the outer object with the members of `fields`.
  Body& open(const Json& fields) {
    std::string json = fields.dump();
    json.pop_back();
    return *this << std::move(json);
  }

  /// Starts an item of a list: a comma, unless the list has just been opened.
  Body& item() { return pieces_.back().ends_with('[') ? *this : *this << ","; }

  /// Goes on with the members of a JSON object, if there are any.
  Body& members(std::string_view object) {
    return object.starts_with("{\"") ? *this << "," << inside(object) : *this;
  }

  /// Adds a member to the object that ends `depth` brackets before the end, as in "}]}" for 3.
  Body& insert_member(std::size_t depth, std::string member) {
    std::string closing;
    while (closing.size() < depth) {
      if (pieces_.back().empty()) {
        pieces_.pop_back();
        continue;
      }
      closing.insert(closing.begin(), pieces_.back().back());
      pieces_.back().remove_suffix(1);
    }
    return *this << "," + std::move(member) + closing;
  }

  /// Goes on with the objects of a JSON list, if there are any.
  Body& items(std::string_view list) {
    return list.starts_with("[{") ? item() << inside(list) : *this;
  }

  /// Hands over the pieces, which are valid for as long as the Body lives.
  std::vector<std::string_view> take_pieces() { return std::move(pieces_); }

 private:
  std::vector<std::string_view> pieces_;
  std::forward_list<std::string> kept_;
};

}  // namespace raider
