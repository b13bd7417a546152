#pragma once

#include <string>

namespace raider {

/// Makes a repository at `to` that borrows the objects of the work tree at `top`, so that
/// `git status`, `diff` and `log` work in a copy and no command there reaches the original. It has
/// the same branches and tags. Its HEAD and index are at `head`, or without one as the original's.
///
/// This is no `git clone`, which would ask a shallow or partial repository for what it lacks.
void borrow_repository(const std::string& top, const std::string& to, const std::string& head);

/// Returns the ids of all that the refs of a repository name, a line each.
std::string named_commits(const std::string& top);

/// Whether a repository has gained commits since `named_commits` that do not lead to its HEAD, as
/// in a stash or on another branch. True if git cannot tell.
bool has_side_commits(const std::string& top, const std::string& known);

}  // namespace raider
