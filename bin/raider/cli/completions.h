#pragma once

#include <string>
#include <string_view>

namespace raider {

/// The completion script for "bash", "zsh" or "fish": share/completions/SHELL, filled in.
std::string completions_for(std::string_view shell);

}  // namespace raider
