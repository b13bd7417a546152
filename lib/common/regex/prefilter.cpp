#include <re2/filtered_re2.h>

#include <algorithm>
#include <cstring>

#include "common/regex/regex.h"

namespace raider {
namespace {

constexpr int shortest_word = 3;
/// Each takes a pass over the text; with more, the regex itself is quicker.
constexpr std::size_t max_words = 4;

bool holds(std::string_view text, std::string_view word) {
  return ::memmem(text.data(), text.size(), word.data(), word.size()) != nullptr;
}

bool is_ascii(std::string_view word) {
  return std::ranges::all_of(word, [](unsigned char byte) { return byte < 0x80; });
}

/// Lowers A to Z. Returns whether all was ASCII.
bool lower(std::string_view text, char* lowered) {
  unsigned char bits = 0;
  for (const unsigned char byte : text) {
    bits |= byte;
    *lowered++ = static_cast<char>(static_cast<unsigned char>(byte - 'A') < 26 ? byte + 32 : byte);
  }
  return bits < 0x80;
}

}  // namespace

RegexPrefilter::RegexPrefilter(const Regex& regex)
    : filter_(std::make_shared<re2::FilteredRE2>(shortest_word)) {
  int id = 0;
  filter_->Add(regex.compiled_->pattern(), regex.compiled_->options(), &id);
  filter_->Compile(&words_);
  if (words_.size() > max_words || !std::ranges::all_of(words_, is_ascii)) words_.clear();
}

bool RegexPrefilter::may_match(std::string_view text) {
  if (words_.empty()) return true;
  if (lowered_.size() < text.size()) lowered_.resize(text.size());
  // The Kelvin sign and the long s are the only other letters that fold to ASCII.
  if (!lower(text, lowered_.data()) && (holds(text, "\u212A") || holds(text, "\u017F")))
    return true;
  std::vector<int> present;
  for (std::size_t i = 0; i < words_.size(); ++i)
    if (holds({lowered_.data(), text.size()}, words_[i])) present.push_back(static_cast<int>(i));
  if (present.empty()) return false;
  std::vector<int> candidates;
  filter_->AllPotentials(present, &candidates);
  return !candidates.empty();
}

}  // namespace raider
