#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/render/glyphs.h"

namespace raider {

/// `one_line`, cut to fit `columns`.
std::string fit_line(std::string_view bytes, std::size_t columns);

/// Cuts a text into lines, the empty ones too. A final newline starts none.
std::vector<std::string_view> lines_of(std::string_view text);

std::string repeated(std::string_view text, std::size_t count);

struct Wrap {
  /// What stands in front of the first row, and of the others.
  std::string first;
  std::string rest;
  /// Otherwise every row is filled, and no space is dropped.
  bool at_spaces = true;
};

/// One line of safe, perhaps painted text as rows of at most `columns`, each with its newline.
/// A colour goes on in the next row. Tabs become spaces.
std::string wrapped(std::string_view line, std::size_t columns, const Wrap& wrap = {});

/// Any text as rows in one tone, each line on a row of its own.
std::string paragraph(std::string_view bytes, const Terminal& terminal, Tone tone,
                      const Wrap& wrap = {});

}  // namespace raider
