#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace raider {

/// Returns the SHA-256 digest as 64 lower-case hex digits.
std::string sha256_hex(std::string_view bytes);
/// Returns the digest of what is left to read of a descriptor, in constant memory.
std::string sha256_hex_of_file(int fd);
/// Returns the SHA-1 digest of the pieces, one after the other. It is for git's object ids only.
std::string sha1_hex(std::initializer_list<std::string_view> pieces);

std::string to_base64(std::string_view bytes);
/// Decodes up to the padding, which may be missing. Text that is not base64 gives no bytes.
std::string from_base64(std::string_view text);

}  // namespace raider
