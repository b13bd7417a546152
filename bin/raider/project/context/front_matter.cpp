#include "project/context/front_matter.h"

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "common/yaml/yaml.h"

namespace raider {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

bool is_marker(std::string_view line) { return line.starts_with("---") && trim(line) == "---"; }

bool is_key(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  });
}

/// Reads `key: value` lines with their indented continuations and lists.
///
/// Most front matter is no more than that, and this is many times faster than a YAML parser. It
/// also takes what people write although YAML forbids it: a colon in a description, a bare `*.ts`.
class LineReader {
 public:
  explicit LineReader(std::string_view text) {
    while (!text.empty()) read(take_line(text));
    store();
  }

  Json fields = Json::object();
  /// Whether a YAML parser would find nothing more.
  bool is_exact = true;

 private:
  void read(std::string_view line) {
    const std::string_view content = trim(line);
    if (content.empty()) {
      has_gap_ = true;
    } else if (line.starts_with('#')) {
      return;
    } else if (line.starts_with(' ') || line.starts_with('\t') || line.starts_with("- ")) {
      continue_with(content);
    } else if (const std::size_t colon = line.find(':');
               colon != npos && is_key(trim(line.substr(0, colon)))) {
      start(trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
    } else {
      is_exact = false;
    }
  }

  void start(std::string_view key, std::string_view value) {
    store();
    key_ = key;
    has_gap_ = false;
    is_folded_ = value == ">" || value == ">-";
    // A hint such as `[file] [line]` only looks like a list.
    if (key == "argument-hint" && value.starts_with('['))
      text_ = value;
    else
      text_ = is_folded_ ? "" : scalar(value);
  }

  void continue_with(std::string_view content) {
    if (!is_folded_ && text_.empty() && content.starts_with("- ")) {
      is_exact = is_exact && !contains(content, ": ") && !content.ends_with(':');
      items_.push(scalar(trim(content.substr(2))));
      return;
    }
    is_exact = is_exact && is_folded_ && !has_gap_;
    text_ += fmt::format("{}{}", text_.empty() ? "" : " ", content);
  }

  std::string_view scalar(std::string_view value) {
    if (value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0]) {
      const std::string_view inner = value.substr(1, value.size() - 2);
      is_exact = is_exact && inner.find(value[0]) == npos && !contains(inner, "\\");
      return inner;
    }
    if (value.empty()) return value;
    if (contains("[{\"'|>&!#~", value.substr(0, 1)) || contains(value, " #") || value == "null")
      is_exact = false;
    return value[0] == '|' ? "" : value;
  }

  void store() {
    if (!key_.empty() && !items_.empty()) fields.set(key_, items_);
    if (!key_.empty() && items_.empty() && !text_.empty()) fields.set(key_, text_);
    items_ = Json();
  }

  std::string_view key_;
  std::string text_;
  Json items_;
  bool is_folded_ = false;
  bool has_gap_ = false;
};

std::string text_of(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? std::string(trim(value.text())) : value.dump();
}

}  // namespace

FrontMatter FrontMatter::parse(std::string_view text, const std::string& name) {
  text = trim(text);
  std::string_view rest = text;
  if (!is_marker(take_line(rest))) return {.body = std::string(text)};

  for (const std::string_view from_head = rest; !rest.empty();) {
    const std::size_t head_size = from_head.size() - rest.size();
    if (!is_marker(take_line(rest))) continue;
    const std::string_view head = from_head.substr(0, head_size);
    LineReader lines(head);
    FrontMatter parsed{.fields = std::move(lines.fields), .body = std::string(trim(rest))};
    if (lines.is_exact) return parsed;
    try {
      // The blank line stands for the marker, so that an error has the file's line number.
      Json fields = read_yaml(fmt::format("\n{}", head), name);
      if (!fields.is_object() && !fields.is_null()) throw Error("'{}' has no keys there", name);
      parsed.fields = std::move(fields);
    } catch (const Error& error) {
      parsed.problem = fmt::format("broken front matter, read line by line: {}", error.what());
    }
    return parsed;
  }
  return {.fields = LineReader(text.substr(0, text.find("\n\n"))).fields,
          .body = std::string(text),
          .problem = fmt::format("broken front matter: no '---' line ends it in '{}'", name)};
}

std::string FrontMatter::text(std::string_view key) const { return text_of(fields[key]); }

bool FrontMatter::flag(std::string_view key, bool fallback) const {
  return text(key).empty() ? fallback : parse_flag(text(key)).value_or(fallback);
}

std::vector<std::string> FrontMatter::list(std::string_view key,
                                           std::string_view separators) const {
  std::vector<std::string> items;
  if (fields[key].is_array()) {
    for (const Json& item : fields[key].items()) items.push_back(text_of(item));
  } else {
    int depth = 0;
    items.emplace_back();
    for (const char c : text(key)) {
      if (c == '(' || c == '{') ++depth;
      if ((c == ')' || c == '}') && depth > 0) --depth;
      if (depth == 0 && (c == '\n' || separators.find(c) != npos))
        items.emplace_back();
      else
        items.back() += c;
    }
    for (std::string& item : items) item = std::string(trim(item));
  }
  std::erase(items, "");
  return items;
}

}  // namespace raider
