#include "common/yaml/yaml_update.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Shape = YamlPlace::Shape;

/// A mapping that lost its last member reads as null.
bool means_the_same(const Json& one, const Json& other) {
  const auto is_map = [](const Json& value) { return value.is_object() || value.is_null(); };
  if (!is_map(one) || !is_map(other)) return one == other;
  return std::ranges::equal(
      one.members(), other.members(), [](const auto& left, const auto& right) {
        return left.first == right.first && means_the_same(left.second, right.second);
      });
}

/// One change to the text of a document, made where the parser found its members.
class Editor {
 public:
  Editor(std::string_view text, const YamlDocument& document)
      : text_(text), document_(document), newline_(contains(text, "\r\n") ? "\r\n" : "\n") {}

  std::string set(KeyPath path, const Json& wanted) {
    while (!document_.places.contains(path)) {
      const Json member = Json::object({{path.back(), value_at(wanted, path)}});
      path.pop_back();
      if (path.empty() && document_.places.empty()) return insert_lines(text_.size(), member, 0);
      if (document_.places.contains(path) && is_collection(path)) return append(path, member);
    }
    const Json value = value_at(wanted, path);
    if (const Json more = added_items(value_at(document_.value, path), value);
        !more.empty() && is_collection(path))
      return append(path, more);
    if (path.empty()) return text_;
    const YamlPlace& place = document_.places.at(path);
    return text_.replace(place.begin, place.end - place.begin,
                         entries(Json::object({{path.back(), value}}), around(path)));
  }

  std::string remove(const KeyPath& path) {
    if (!document_.places.contains(path)) return text_;
    const YamlPlace& place = document_.places.at(path);
    std::size_t begin = place.begin;
    std::size_t end = place.end;
    if (around(path).shape == Shape::block) {
      begin = line_start(begin);
      end = next_line(end);
    } else if (const std::size_t next = text_.find_first_not_of(" \t", end); text_[next] == ',') {
      end = next + 1;
    }
    return text_.erase(begin, end - begin);
  }

 private:
  static Json added_items(const Json& old, const Json& value) {
    Json more = Json::array();
    if (!old.is_array() || !value.is_array()) return more;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i >= old.size())
        more.push(value.item(i));
      else if (old.item(i) != value.item(i))
        break;
    }
    return more;
  }

  [[nodiscard]] bool is_collection(const KeyPath& path) const {
    return document_.places.at(path).shape != Shape::leaf;
  }

  [[nodiscard]] const YamlPlace& around(const KeyPath& path) const {
    return document_.places.at({path.begin(), path.end() - 1});
  }

  [[nodiscard]] std::size_t line_start(std::size_t at) const {
    return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
  }

  [[nodiscard]] std::size_t next_line(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size() - 1) + 1;
  }

  /// The members or items of `value`, to stand among those of `collection`.
  [[nodiscard]] std::string entries(const Json& value, const YamlPlace& collection) const {
    if (collection.shape == Shape::flow) {
      const std::string json = value.dump();
      return json.substr(1, json.size() - 2);
    }
    std::string yaml = to_yaml(value);
    // A list starts in the column of its key.
    if (value.is_object() && value.members()[0].second.is_array())
      yaml = replace_all(yaml, "\n  ", "\n");
    return replace_all(trim(yaml.substr(yaml.find('\n'))), "\n",
                       newline_ + std::string(collection.indent, ' '));
  }

  std::string insert_lines(std::size_t at, const Json& value, std::size_t indent) {
    const std::string lines = std::string(indent, ' ') + entries(value, {.indent = indent});
    const bool needs_break = at > 0 && text_[at - 1] != '\n';
    return text_.insert(at, (needs_break ? newline_ : "") + lines + newline_);
  }

  std::string append(const KeyPath& path, const Json& value) {
    const YamlPlace& place = document_.places.at(path);
    const std::size_t end = place.entries_end;
    if (place.shape == Shape::block) return insert_lines(next_line(end), value, place.indent);
    const bool is_first = value_at(document_.value, path).empty();
    return text_.insert(end, (is_first ? "" : ", ") + entries(value, place));
  }

  std::string text_;
  const YamlDocument& document_;
  std::string newline_;
};

}  // namespace

std::optional<std::string> edit_yaml(std::string_view text, const std::string& name,
                                     const KeyPath& key_path, const std::optional<Json>& value) {
  if (contains(text, "\u0085")) return std::nullopt;  // NEL ends a line for some readers only
  const YamlDocument document = read_yaml_document(text, name);
  if (!document.value.is_null() && !document.value.is_object())
    throw ConfigError("{}:{}: the top level must be a mapping", name, document.line_of({}));
  const Json wanted = with_value_at(document.value, key_path, value);
  if (wanted == document.value) return std::string(text);

  const std::string_view body = without_bom(text);
  if (!is_utf8(body)) return std::nullopt;
  Editor editor(body, document);
  std::string edited = value ? editor.set(key_path, wanted) : editor.remove(key_path);
  try {
    if (!means_the_same(read_yaml(edited, name), wanted)) return std::nullopt;
  } catch (const ConfigError&) {
    return std::nullopt;
  }
  return edited.insert(0, text.substr(0, text.size() - body.size()));
}

void change_yaml_file(const std::string& path, const KeyPath& key_path,
                      const std::function<std::optional<Json>(const Json&)>& change, mode_t mode) {
  const std::string file = real_path(path);
  make_directories(parent_of(file), 0700);
  // On the directory, since the file itself is replaced.
  const Fd lock = Fd::open(parent_of(file), O_RDONLY | O_DIRECTORY);
  if (::flock(lock.get(), LOCK_EX) != 0) throw SysError("cannot lock '{}'", parent_of(file));

  const std::string text = read_file_if_exists(file).value_or("");
  const auto edited =
      edit_yaml(text, path, key_path, change(value_at(read_yaml(text, path), key_path)));
  if (!edited)
    throw Error("cannot change '{}' in '{}' without rewriting the file\nhint: edit it by hand",
                join(key_path, "."), path);
  if (*edited == text) return;
  if (exists(file) && ::access(file.c_str(), W_OK) != 0) throw SysError("cannot write '{}'", path);
  write_atomically(file, *edited, mode);
}

void update_yaml_file(const std::string& path, const KeyPath& key_path,
                      const std::optional<Json>& value, mode_t mode) {
  change_yaml_file(path, key_path, [&](const Json&) { return value; }, mode);
}

}  // namespace raider
