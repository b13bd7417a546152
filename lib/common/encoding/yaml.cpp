// libyaml lays out and escapes; we choose the styles, since it knows nothing of types.
// yaml-cpp's emitter would not do: it writes DEL raw and replaces some code points.
#include "common/encoding/yaml.h"

#include <yaml.h>

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Errs on the safe side: all numbers, dates and signs start with something else than a letter.
bool reads_as_string(std::string_view text) {
  static const std::vector<std::string> words = split("y n yes no on off true false null", ' ');
  if (text.empty() || (std::isalpha(static_cast<unsigned char>(text[0])) == 0 && text[0] != '/'))
    return false;
  return text.size() > 5 || !is_among(lower_case(text), words);
}

/// NEL, LS and PS end a line in YAML 1.1 only, so they have to be escaped.
bool has_unicode_break(std::string_view text) {
  return contains(text, "\u0085") || contains(text, "\u2028") || contains(text, "\u2029");
}

/// Where the text does not allow this style, libyaml takes quotes.
yaml_scalar_style_t style_of(std::string_view text) {
  if (has_unicode_break(text)) return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
  if (contains(text, "\n"))
    return text.starts_with(' ') || text.starts_with('\n') || text.ends_with("\n\n")
               ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
               : YAML_LITERAL_SCALAR_STYLE;
  return reads_as_string(text) ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
}

/// A number, flag or null. YAML 1.1 takes 1e+21 for a string, but 1.0e+21 for a number.
std::string spelling_of(const Json& value) {
  std::string text = value.dump();
  const std::size_t exponent = text.find('e');
  if (value.is_number() && exponent != std::string::npos && !contains(text, "."))
    text.insert(exponent, ".0");
  return text;
}

class Emitter {
 public:
  explicit Emitter(std::string& target) {
    if (yaml_emitter_initialize(&emitter_) == 0) throw std::bad_alloc();
    const auto append = [](void* text, unsigned char* bytes, std::size_t size) {
      static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
      return 1;
    };
    yaml_emitter_set_output(&emitter_, append, &target);
    yaml_emitter_set_unicode(&emitter_, 1);
    yaml_emitter_set_width(&emitter_, -1);
  }
  Emitter(const Emitter&) = delete;
  Emitter& operator=(const Emitter&) = delete;
  ~Emitter() { yaml_emitter_delete(&emitter_); }

  void document(const Json& root) {
    emit(yaml_stream_start_event_initialize, YAML_UTF8_ENCODING);
    emit(yaml_document_start_event_initialize, nullptr, nullptr, nullptr, 0);
    node(root);
    emit(yaml_document_end_event_initialize, 1);
  }

 private:
  template <class Initialize, class... Values>
  void emit(Initialize initialize, Values... values) {
    yaml_event_t event{};
    if (initialize(&event, values...) == 0 || yaml_emitter_emit(&emitter_, &event) == 0)
      throw Error("cannot write YAML: {}",
                  emitter_.problem != nullptr ? emitter_.problem : "a string is not UTF-8");
  }

  void scalar(const std::string& text, yaml_scalar_style_t style) {
    emit(yaml_scalar_event_initialize, nullptr, nullptr,
         reinterpret_cast<const yaml_char_t*>(text.c_str()), static_cast<int>(text.size()), 1, 1,
         style);
  }

  void node(const Json& value) {
    if (value.is_object()) {
      emit(yaml_mapping_start_event_initialize, nullptr, nullptr, 1, YAML_BLOCK_MAPPING_STYLE);
      for (const auto& [key, member] : value.members()) {
        scalar(key, style_of(key));
        node(member);
      }
      emit(yaml_mapping_end_event_initialize);
    } else if (value.is_array()) {
      emit(yaml_sequence_start_event_initialize, nullptr, nullptr, 1, YAML_BLOCK_SEQUENCE_STYLE);
      for (const Json& item : value.items()) node(item);
      emit(yaml_sequence_end_event_initialize);
    } else if (value.is_string()) {
      scalar(value.text(), style_of(value.text()));
    } else {
      scalar(spelling_of(value), YAML_PLAIN_SCALAR_STYLE);
    }
  }

  yaml_emitter_t emitter_{};
};

}  // namespace

std::string to_yaml(const Json& value) {
  std::string text;
  Emitter(text).document(value);
  return text;
}

}  // namespace raider
