#pragma once

#include "common/yaml/yaml.h"

namespace raider {

/// A mapping of the config file. Whatever is wrong is a ConfigError with its line and key.
class Section {
 public:
  /// Keeps a reference to `document`.
  Section(const YamlDocument& document, std::string file)
      : Section(document, std::move(file), {}, document.value) {}

  [[nodiscard]] bool has(const std::string& key) const { return value_.has(key); }
  [[nodiscard]] std::vector<std::string> keys() const;
  void allow_only(const std::vector<std::string>& known) const;

  [[nodiscard]] Section section(const std::string& key) const;
  [[nodiscard]] std::vector<Section> sections(const std::string& key) const;
  /// Returns the text under `key`, or an empty string if the key is absent.
  [[nodiscard]] std::string text(const std::string& key) const;
  [[nodiscard]] std::string required_text(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
  [[nodiscard]] bool flag(const std::string& key) const;
  [[nodiscard]] double number(const std::string& key, double fallback, double lowest = 0,
                              double highest = 1e12) const;
  [[nodiscard]] std::size_t count(const std::string& key, std::size_t fallback, double lowest = 0,
                                  double highest = 1e12) const;

  [[noreturn]] void reject(const std::string& key, std::string_view problem) const;

 private:
  Section(const YamlDocument& document, std::string file, KeyPath path, Json value);
  [[nodiscard]] KeyPath path_to(const std::string& key) const;
  [[nodiscard]] std::string text_of(const std::string& key, const Json& value) const;

  const YamlDocument* document_;
  std::string file_;
  KeyPath path_;
  Json value_;
};

}  // namespace raider
