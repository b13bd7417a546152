#include "notebook_edit.h"

#include <algorithm>

#include "common/json/json.h"
#include "lines.h"

namespace raider {
namespace {

/// The source of a cell, and where its JSON value stands in the file.
struct Source {
  std::size_t start;
  std::size_t size;
  std::string text;
};

/// The end of the string, bracket or other byte at `at` of a valid JSON text.
std::size_t token_end(std::string_view json, std::size_t at) {
  if (json[at] != '"') return at + 1;
  for (++at; json[at] != '"'; ++at)
    if (json[at] == '\\') ++at;
  return at + 1;
}

std::size_t value_end(std::string_view json, std::size_t at) {
  int depth = 0;
  do {
    depth += json[at] == '[' ? 1 : 0;
    depth -= json[at] == ']' ? 1 : 0;
    at = token_end(json, at);
  } while (depth > 0);
  return at;
}

/// A JSON reader gives no positions, and the rest of the file is to keep its bytes.
std::vector<Source> sources_of(std::string_view json) {
  std::vector<Source> sources;
  std::vector<std::string_view> keys;
  std::string_view last_string;
  for (std::size_t at = 0; at < json.size(); at = token_end(json, at)) {
    const char byte = json[at];
    if (byte == '"') last_string = json.substr(at, token_end(json, at) - at);
    if (byte == '{' || byte == '[') keys.emplace_back();
    if (byte == '}' || byte == ']') keys.pop_back();
    if (byte != ':') continue;
    keys.back() = last_string;
    if (keys.size() != 3 || keys[0] != "\"cells\"" || keys[2] != "\"source\"") continue;
    const std::size_t start = json.find_first_not_of(" \t\r\n", at + 1);
    if (json[start] != '[' && json[start] != '"') continue;
    const std::string_view value = json.substr(start, value_end(json, start) - start);
    sources.push_back({start, value.size(), join(Json::parse(value).strings(), "")});
  }
  return sources;
}

/// The text as a JSON value, laid out like `old_value`.
std::string json_like(std::string_view old_value, std::string_view text) {
  if (old_value.starts_with('"')) return Json(text).dump();
  const std::string_view inside = old_value.substr(1, old_value.size() - 2);
  const std::string_view before = inside.substr(0, inside.find('"'));
  const std::string_view after = inside.substr(inside.rfind('"') + 1);
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    items.push_back(fmt::format("{}{}", before, Json(text.substr(0, size)).dump()));
    text.remove_prefix(size);
  }
  return items.empty() ? "[]" : fmt::format("[{}{}]", join(items, ","), after);
}

/// The cells are changed as one text, so that a match has to be the only one in all of them.
constexpr std::string_view border = "\n\x1E\n";

std::string joined(const std::vector<Source>& sources) {
  std::string all;
  for (const Source& source : sources) all.append(source.text).append(border);
  return all;
}

Error without_borders(const Error& error) {
  return Error("{}", replace_all(error.what(), border.substr(1, 1), ""));
}

/// Puts the cells of `all`, a changed form of the joined sources, into the notebook's text.
std::string with_cells(const std::string& text, const std::vector<Source>& sources,
                       const std::string& all) {
  std::string result;
  std::size_t done = 0;
  std::size_t at = 0;
  for (const Source& source : sources) {
    const std::size_t end = all.find(border[1], at);
    if (end == nowhere || end + 1 == all.size()) throw Error("an edit must stay within one cell");
    std::string_view cell = std::string_view(all).substr(at, end - at);
    if (cell.ends_with('\n')) cell.remove_suffix(1);
    at = end + (all[end + 1] == '\n' ? 2 : 1);
    if (cell == source.text) continue;
    result.append(text, done, source.start - done);
    result += json_like(std::string_view(text).substr(source.start, source.size), cell);
    done = source.start + source.size;
  }
  if (at != all.size()) throw Error("an edit must stay within one cell");
  return result.append(text, done);
}

}  // namespace

bool is_notebook(std::string_view text) { return Json(Json::try_parse(text))["cells"].is_array(); }

std::size_t apply_edit_to_notebook(std::string& text, const Edit& edit) {
  const std::vector<Source> sources = sources_of(text);
  std::string all = joined(sources);
  std::size_t count = 0;
  try {
    count = apply_edit(all, edit);
  } catch (const Error& miss) {
    if (position_of(all, edit.old_text) == nowhere && position_of(text, edit.old_text) != nowhere)
      return apply_edit(text, edit);
    throw without_borders(miss);
  }
  text = with_cells(text, sources, all);
  return count;
}

std::string apply_hunks_to_notebook(const std::string& text, const std::vector<Hunk>& hunks) {
  const std::vector<Source> sources = sources_of(text);
  std::string all;
  try {
    all = apply_hunks(joined(sources), hunks);
  } catch (const Error& miss) {
    try {
      return apply_hunks(text, hunks);
    } catch (const Error&) {
      throw without_borders(miss);
    }
  }
  return with_cells(text, sources, all);
}

}  // namespace raider
