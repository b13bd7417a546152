// The steps that raider-supervise runs as programs of their own, as `--step NAME -- WORD...`.
#pragma once

#include <string>

#include "common/raider/program.h"

namespace raider {

/// The step `join` finds a pidfd of the sandbox's first process on this descriptor, and bwrap its
/// options on the next one.
inline constexpr int namespaces_descriptor = 20;
inline constexpr int options_descriptor = 21;

/// Runs the step and returns its exit status.
///
/// - `hold FOLDER CACHE...` is the first process of the namespaces, until its input ends. It lays
///   an overlay of each cache at FOLDER/INDEX/view, and prints a line when it is ready.
/// - `join VIEW... -- PROGRAM...` runs the program, which is bwrap, in those namespaces.
/// - `run FOLDER... -- PROGRAM...` comes last, inside bwrap. It becomes the program, which can
///   then reach Unix sockets only in the folders.
int run_sandbox_step(const std::string& name, const Arguments& words);

}  // namespace raider
