// The files and folders whose content grants rights or runs commands, separated by spaces.
#pragma once

#include <string_view>

namespace raider {

/// These hold the settings of raider and Claude Code.
inline constexpr std::string_view settings_folders = ".raider .claude";
inline constexpr std::string_view settings_files =
    ".raider.yml .raider-hall.yml .mcp.json .claude.json";

/// A shell, a login or git reads these from the home directory.
inline constexpr std::string_view start_up_names =
    ".profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshenv .zprofile "
    ".zshrc .zlogin .zlogout .kshrc .cshrc .tcshrc .xprofile .envrc .ssh .gitconfig .config/git "
    ".config/fish .config/autostart .config/systemd";

}  // namespace raider
