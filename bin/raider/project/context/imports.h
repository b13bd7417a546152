#pragma once

#include "project/context/memory.h"

namespace raider {

/// Replaces each `@path` outside code in `file.text` with that file, and notes it in
/// `file.imports`. One that names no file stays as typed: it may be a person or a package.
void expand_imports(MemoryFile& file, const AllowedDirectory& allowed_directory,
                    const std::string& home, Reader& reader);

}  // namespace raider
