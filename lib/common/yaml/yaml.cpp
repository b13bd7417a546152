#include "common/yaml/yaml.h"

#include <utf8.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

using Shape = YamlPlace::Shape;

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t max_depth = 64;
/// Each place holds its whole path.
constexpr std::size_t max_placed_depth = 4;
/// What aliases may add, where a node counts as its text plus `node_weight`.
constexpr std::size_t max_expansion = 4 * MiB;
constexpr std::size_t node_weight = 64;

Json typed(const std::string& text) {
  if (text.size() > 1 && text.size() <= 5) {  // "y" and "1" are no flags here
    if (lower_case(text) == "null") return nullptr;
    if (const auto flag = parse_flag(text)) return *flag;
  }
  if (text.find_first_not_of("0123456789-+.eE") != std::string::npos) return text;
  const std::string_view digits = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
  if (const auto number = parse_integer(digits)) return *number;
  const auto number =
      contains(text, ".") || contains(text, "e-") ? parse_number(digits) : std::nullopt;
  return number ? Json(*number) : Json(text);
}

bool is_in(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// yaml-cpp refuses the "?" of `[Read(a?.txt)]`, so it gets a byte that is in no UTF-8 instead.
constexpr char hidden_question_mark = '\xFF';

std::string for_parser(std::string text) {
  char before = '\n';
  for (std::size_t i = 0; i < text.size(); ++i) {
    char& c = text[i];
    const bool starts_key = is_in(before, "\n[{,-:") && is_in(text[i + 1], blanks);
    if (c == '?' && !starts_key) c = hidden_question_mark;
    if (c != ' ') before = c;
  }
  return "\xEF\xBB\xBF" + text;
}

/// Undoes that, and mends the escapes \N and \_, which yaml-cpp gives in Latin-1.
std::string from_parser(std::string text) {
  std::ranges::replace(text, hidden_question_mark, '?');
  std::string mended;
  for (std::string_view rest = text; !rest.empty();) {
    const auto size =
        static_cast<std::size_t>(utf8::find_invalid(rest.begin(), rest.end()) - rest.begin());
    mended += rest.substr(0, size);
    if (size < rest.size()) mended += {'\xC2', rest[size]};
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return mended;
}

/// Builds a document from yaml-cpp's events. They mark only where a node starts, so its end is
/// looked for in the text.
class Reader : YAML::EventHandler {
 public:
  Reader(const std::string& text, const std::string& name) : text_(text), name_(name) {}

  YamlDocument read() try {
    // yaml-cpp would pass these on, or take a NUL for a backslash.
    const auto bad = std::find_if(
        text_.begin(), utf8::find_invalid(text_.begin(), text_.end()),
        [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_in(c, "\t\r\n"); });
    mark_.line = static_cast<int>(std::count(text_.begin(), bad, '\n'));
    if (bad != text_.end())
      fail("not valid YAML: a control character, or a byte that is not UTF-8");
    std::istringstream input(for_parser(text_));
    for (YAML::Parser parser(input); parser.HandleNextDocument(*this);) continue;
    return std::move(document_);
  } catch (const YAML::ParserException& error) {
    mark_ = error.mark;
    if (error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)) fail(unknown_alias);
    fail("not valid YAML: " + error.msg.substr(0, error.msg.find(": ")));
  }

 private:
  static constexpr const char* unknown_alias =
      "an alias without an anchor\nhint: put text that starts with '*' in quotes";

  struct Node {
    Json value;
    YamlPlace place;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::size_t weight_before = 0;
  };

  /// A sequence or mapping whose end is still to come.
  struct Collection : Node {
    /// Whether `path_` leads to it.
    bool is_placed = false;
    /// The key whose value comes next.
    std::optional<YamlPlace> key;
    std::map<std::string, std::size_t> key_lines;
    std::vector<Json> merged;
  };

  [[noreturn]] void fail(std::string_view problem) const {
    throw ConfigError("{}:{}: {}", name_, mark_.line + 1, problem);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    mark_ = mark;
    // yaml-cpp finds empty documents for ever in front of what it cannot read.
    if (std::exchange(document_start_, mark.pos) == mark.pos) fail("not valid YAML: a stray mark");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = start(mark, anchor);
    // A node that was left out has the mark of whatever follows it.
    const std::size_t at = content_start();
    const bool follows_key = !open_.empty() && open_.back().key;
    const bool is_next_key = follows_key && open_.back().place.shape == Shape::block &&
                             static_cast<std::size_t>(mark.column) <= open_.back().place.indent;
    if (!is_next_key && is_in(text_[at], "~nN")) {
      node.place.spelling = text_.substr(at, text_[at] == '~' ? 1 : 4);
      node.place.end = at + node.place.spelling.size();
    } else if (open_.empty()) {
      return;
    } else {
      const std::size_t sign = skip(last_end_);
      node.place.end = sign + (is_in(text_[sign], ":-") ? 1 : 0);
    }
    finish(std::move(node), true);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = start(mark, YAML::NullAnchor);
    if (!anchors_.contains(anchor)) fail(unknown_alias);
    const auto& [value, weight] = anchors_[anchor];
    weight_ += weight - node_weight;
    expand(weight);
    node.value = value;
    node.place.end = word_end(node.place.begin);
    finish(std::move(node), false);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = start(mark, anchor);
    const std::string& text = node.place.spelling = from_parser(value);
    weight_ += text.size();
    node.value = tag == "?" && !text.empty() ? typed(text) : text;
    node.place.end = scalar_end(content_start(), value);
    finish(std::move(node), true);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(start(mark, anchor), Json::array(), style);
  }
  void OnSequenceEnd() override { close(']'); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(start(mark, anchor), Json::object(), style);
  }
  void OnMapEnd() override { close('}'); }

  /// Goes past white space, comments and the `marks`.
  [[nodiscard]] std::size_t skip(std::size_t at, std::string_view marks = "") const {
    for (; at < text_.size(); ++at)
      if (text_[at] == '#')
        at = std::min(text_.find('\n', at), text_.size() - 1);
      else if (!is_in(text_[at], blanks) && !is_in(text_[at], marks))
        return at;
    return text_.size();
  }

  [[nodiscard]] std::size_t word_end(std::size_t at) const {
    return std::min(text_.find_first_of(" \t\r\n,]}", at), text_.size());
  }

  /// Where the present node starts behind its anchor and tag.
  [[nodiscard]] std::size_t content_start() const {
    std::size_t at = skip(mark_.pos);
    for (int i = 0; i < 2 && is_in(text_[at], "&!"); ++i) at = skip(word_end(at));
    return at;
  }

  [[nodiscard]] std::size_t scalar_end(std::size_t at, std::string_view value) const {
    if (const char quote = text_[at]; is_in(quote, "'\"")) {
      for (++at; at < text_.size(); ++at)
        if (quote == '"' ? text_[at] == '\\' : text_.compare(at, 2, "''") == 0)
          ++at;
        else if (text_[at] == quote)
          return at + 1;
      fail("not valid YAML: a quote is not closed");  // yaml-cpp takes the rest of the file
    }
    // All other scalars differ from their text in white space only.
    if (is_in(text_[at], "|>")) at = std::min(text_.find('\n', at), text_.size());
    for (const char c : value)
      if (!is_in(c, blanks))
        at = std::min(text_.find_first_not_of(blanks, at), text_.size() - 1) + 1;
    return at;
  }

  Node start(const YAML::Mark& mark, YAML::anchor_t anchor) {
    mark_ = mark;
    if (open_.size() > max_depth) fail("nested too deeply");
    weight_ += node_weight;
    return {.place = {.line = static_cast<std::size_t>(mark.line) + 1,
                      .begin = static_cast<std::size_t>(mark.pos)},
            .anchor = anchor,
            .weight_before = weight_ - node_weight};
  }

  void expand(std::size_t weight) {
    expansion_ += weight;
    if (expansion_ > max_expansion) fail("its aliases expand to too much");
  }

  [[nodiscard]] bool next_is_placed() const {
    return open_.empty() || (open_.back().is_placed && open_.back().key &&
                             path_.back().size() <= KiB && open_.size() <= max_placed_depth);
  }

  void open(Node node, Json empty, YAML::EmitterStyle::value style) {
    const std::size_t at = content_start();
    const bool is_flow = style == YAML::EmitterStyle::Flow;
    node.value = std::move(empty);
    node.place.shape = is_flow ? Shape::flow : Shape::block;
    if (!is_flow && at > 0) node.place.indent = at - (text_.rfind('\n', at - 1) + 1);
    node.place.entries_end = last_end_ = at + (is_in(text_[at], "[{") ? 1 : 0);
    open_.push_back({std::move(node), next_is_placed()});
  }

  void close(char bracket) {
    Collection done = std::move(open_.back());
    open_.pop_back();
    for (const Json& other : done.merged)
      for (const auto& [key, value] : other.members())
        if (done.key_lines.emplace(key, 0).second) done.value.set(key, value);
    const std::size_t at = skip(done.place.entries_end, ",");
    const bool has_bracket = done.place.shape == Shape::flow && text_[at] == bracket;
    done.place.end = has_bracket ? at + 1 : done.place.entries_end;
    mark_.line = static_cast<int>(done.place.line) - 1;
    finish(std::move(done), false);
  }

  /// Hands a whole node to the collection around it.
  void finish(Node node, bool is_scalar) {
    last_end_ = node.place.end = std::min(node.place.end, text_.size());
    if (node.anchor != YAML::NullAnchor) {
      expand(weight_ - node.weight_before);
      anchors_[node.anchor] = {node.value, weight_ - node.weight_before};
    }
    if (open_.empty()) {
      if (document_.places.contains({})) fail("a second document starts here");
      document_.value = std::move(node.value);
      document_.places[{}] = std::move(node.place);
      return;
    }
    Collection& around = open_.back();
    around.place.entries_end = node.place.end;
    if (around.value.is_array())
      around.value.push(std::move(node.value));
    else if (around.key)
      take_value(around, std::move(node));
    else if (is_scalar)
      take_key(around, std::move(node.place));
    else
      fail("a key must be plain text");
  }

  void take_key(Collection& mapping, YamlPlace key) {
    weight_ -= node_weight;
    mapping.place.indent = mark_.column;
    if (const auto [first, is_new] = mapping.key_lines.emplace(key.spelling, key.line); !is_new)
      fail(fmt::format("the key '{}' is already in line {}", one_line(key.spelling, 60),
                       first->second));
    path_.push_back(key.spelling);
    mapping.key = std::move(key);
  }

  void take_value(Collection& mapping, Node node) {
    // yaml-cpp makes a key without a value of such a line, and would hide the slip.
    mark_.line = static_cast<int>(mapping.key->line) - 1;
    if (mapping.place.shape == Shape::block && text_[skip(mapping.key->end)] != ':')
      fail("not valid YAML: a key without ':'");
    node.place.line = mapping.key->line;
    node.place.begin = mapping.key->begin;
    if (next_is_placed()) document_.places[path_] = std::move(node.place);
    if (path_.back() == "<<")
      mapping.merged = node.value.is_array() ? node.value.items() : std::vector{node.value};
    else
      mapping.value.set(path_.back(), std::move(node.value));
    path_.pop_back();
    mapping.key.reset();
  }

  const std::string& text_;
  const std::string& name_;
  YAML::Mark mark_;
  int document_start_ = -1;
  std::size_t last_end_ = 0;
  YamlDocument document_;
  std::vector<Collection> open_;
  KeyPath path_;
  /// Each value with its weight.
  std::map<YAML::anchor_t, std::pair<Json, std::size_t>> anchors_;
  std::size_t weight_ = 0;
  std::size_t expansion_ = 0;
};

/// Windows saves files as UTF-16, with a BOM. A broken one stays as it is, and is refused as that.
std::string in_utf8(std::string_view text) try {
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF"))
    return std::string(without_bom(text));
  const std::size_t high = text[0] == '\xFF' ? 1 : 0;
  std::u16string units;
  for (std::size_t i = 2; i + 1 < text.size(); i += 2)
    units += static_cast<char16_t>((static_cast<unsigned char>(text[i + high]) << 8U) |
                                   static_cast<unsigned char>(text[i + 1 - high]));
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  return std::string(text);
}

}  // namespace

std::size_t YamlDocument::line_of(KeyPath path) const {
  for (; !path.empty(); path.pop_back())
    if (const auto found = places.find(path); found != places.end()) return found->second.line;
  return places.empty() ? 1 : places.begin()->second.line;
}

YamlDocument read_yaml_document(std::string_view text, const std::string& name) {
  if (text.size() > MiB) throw ConfigError("{}:1: more than 1 MiB of YAML", name);
  std::string body = in_utf8(text);
  // yaml-cpp 0.7 does not take a lone CR for the end of a line.
  for (std::size_t i = 0; i < body.size(); ++i)
    if (body[i] == '\r' && body[i + 1] != '\n') body[i] = '\n';
  return body.empty() ? YamlDocument{} : Reader(body, name).read();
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
