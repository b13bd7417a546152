#include "common/yaml/yaml.h"

#include <yaml.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_depth = 64;
/// Each place holds its whole path.
constexpr std::size_t max_placed_depth = 4;
/// What aliases may add, where a node counts as its text plus `node_weight`.
constexpr std::size_t max_expansion = 4 * MiB;
constexpr std::size_t node_weight = 64;

Json typed(const std::string& text) {
  if (text.size() <= 5) {
    const std::string word = lower_case(text);
    if (word.empty() || word == "~" || word == "null") return nullptr;
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
  }
  if (text.find_first_not_of("0123456789-+.eE") != std::string::npos) return text;
  const std::string_view digits = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
  if (const auto number = parse_integer(digits)) return *number;
  const auto number =
      contains(text, ".") || contains(text, "e-") ? parse_number(digits) : std::nullopt;
  return number ? Json(*number) : Json(text);
}

std::string text_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class Reader {
 public:
  Reader(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()),
                                 text.size());
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  YamlDocument read() {
    while (next() != YAML_STREAM_END_EVENT) {
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      next();
      if (event_.type == YAML_SCALAR_EVENT && event_.data.scalar.length == 0) continue;
      if (!document_.places.empty()) fail("a second document starts here");
      YamlPlace place = place_here();
      document_.value = node(place, true, 0);
      document_.places[{}] = place;
    }
    return std::move(document_);
  }

 private:
  struct Anchor {
    Json value;
    std::size_t weight;
  };

  [[noreturn]] void fail(std::string_view problem) const {
    throw ConfigError("{}:{}: {}", name_, event_.start_mark.line + 1, problem);
  }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    std::size_t line = parser_.problem_mark.line;
    if (parser_.error == YAML_READER_ERROR)
      line = std::ranges::count(text_.substr(0, parser_.problem_offset), '\n');
    std::string context;
    if (parser_.context != nullptr)
      context = fmt::format(" {} from line {}", parser_.context, parser_.context_mark.line + 1);
    throw ConfigError("{}:{}: not valid YAML: {}{}", name_, line + 1,
                      parser_.problem != nullptr ? parser_.problem : "out of memory", context);
  }

  [[nodiscard]] YamlPlace place_here() const {
    return {.line = event_.start_mark.line + 1, .begin = event_.start_mark.index};
  }

  [[nodiscard]] std::string scalar() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  /// Reads the node that starts at the current event. `is_placed`: `path_` leads to it.
  Json node(YamlPlace& place, bool is_placed, std::size_t depth) {
    if (depth > max_depth) fail("nested too deeply");
    place.end = event_.end_mark.index;
    if (event_.type == YAML_ALIAS_EVENT) return alias();
    const std::size_t weight_before = weight_;
    weight_ += node_weight;
    std::string anchor;
    Json value;
    if (event_.type == YAML_SCALAR_EVENT) {
      anchor = text_of(event_.data.scalar.anchor);
      place.spelling = scalar();
      weight_ += place.spelling.size();
      value = event_.data.scalar.plain_implicit != 0 ? typed(place.spelling) : place.spelling;
    } else if (event_.type == YAML_SEQUENCE_START_EVENT) {
      anchor = text_of(event_.data.sequence_start.anchor);
      value = sequence(place, depth);
    } else {
      anchor = text_of(event_.data.mapping_start.anchor);
      value = mapping(place, is_placed, depth);
    }
    if (!anchor.empty()) {
      expand(weight_ - weight_before);
      anchors_[anchor] = {.value = value, .weight = weight_ - weight_before};
    }
    return value;
  }

  void expand(std::size_t weight) {
    expansion_ += weight;
    if (expansion_ > max_expansion) fail("its aliases expand to too much");
  }

  Json alias() {
    const auto found = anchors_.find(text_of(event_.data.alias.anchor));
    if (found == anchors_.end())
      fail("an alias without an anchor\nhint: put text that starts with '*' in quotes");
    weight_ += found->second.weight;
    expand(found->second.weight);
    return found->second.value;
  }

  void open(YamlPlace& place, bool is_flow) const {
    place.shape = is_flow ? YamlPlace::Shape::flow : YamlPlace::Shape::block;
    place.entries_end = event_.end_mark.index;
  }

  void close(YamlPlace& place) const {
    place.end = place.shape == YamlPlace::Shape::flow ? event_.end_mark.index : place.entries_end;
  }

  Json sequence(YamlPlace& place, std::size_t depth) {
    open(place, event_.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    place.indent = event_.start_mark.column;
    Json items = Json::array();
    while (next() != YAML_SEQUENCE_END_EVENT) {
      YamlPlace item;
      items.push(node(item, false, depth + 1));
      place.entries_end = item.end;
    }
    close(place);
    return items;
  }

  Json mapping(YamlPlace& place, bool is_placed, std::size_t depth) {
    open(place, event_.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    Json members = Json::object();
    std::map<std::string, std::size_t> lines;
    std::vector<Json> merged;
    while (next() != YAML_MAPPING_END_EVENT) {
      if (event_.type != YAML_SCALAR_EVENT) fail("a key must be plain text");
      place.indent = event_.start_mark.column;
      YamlPlace member = place_here();
      const std::string key = scalar();
      weight_ += key.size();
      if (const auto [first, is_new] = lines.emplace(key, member.line); !is_new)
        fail(fmt::format("the key '{}' is already in line {}", one_line(key, 60), first->second));
      next();
      const bool has_place = is_placed && key.size() <= KiB && depth < max_placed_depth;
      path_.push_back(key);
      Json value = node(member, has_place, depth + 1);
      place.entries_end = member.end;
      if (has_place) document_.places[path_] = std::move(member);
      path_.pop_back();
      if (key == "<<")
        merged = value.is_array() ? value.items() : std::vector{value};
      else
        members.set(key, std::move(value));
    }
    for (const Json& other : merged)
      for (const auto& [key, value] : other.members())
        if (lines.emplace(key, 0).second) members.set(key, value);
    close(place);
    return members;
  }

  std::string_view text_;
  std::string name_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  YamlDocument document_;
  KeyPath path_;
  std::map<std::string, Anchor> anchors_;
  std::size_t weight_ = 0;
  std::size_t expansion_ = 0;
};

}  // namespace

std::size_t YamlDocument::line_of(KeyPath path) const {
  for (; !path.empty(); path.pop_back())
    if (const auto found = places.find(path); found != places.end()) return found->second.line;
  return places.empty() ? 1 : places.begin()->second.line;
}

YamlDocument read_yaml_document(std::string_view text, const std::string& name) {
  if (text.size() > MiB) throw ConfigError("{}:1: more than 1 MiB of YAML", name);
  return text.empty() ? YamlDocument{} : Reader(without_bom(text), name).read();
}

Json read_yaml(std::string_view text, const std::string& name) {
  return read_yaml_document(text, name).value;
}

Json value_at(const Json& root, const KeyPath& path) {
  Json value = root;
  for (const std::string& key : path) value = value[key];
  return value;
}

Json with_value_at(Json root, const KeyPath& path, const std::optional<Json>& value) {
  if (path.empty()) return value;
  const std::string& key = path.front();
  if (!value && (path.size() == 1 || !root[key].is_object()))
    return path.size() == 1 && root.is_object() ? root.erase(key) : root;
  if (!root.is_object()) root = Json::object();
  return root.set(key, with_value_at(root[key], {path.begin() + 1, path.end()}, value));
}

}  // namespace raider
