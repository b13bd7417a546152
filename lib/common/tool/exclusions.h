#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/raider/secret_files.h"
#include "common/text/glob.h"
#include "common/tool/call.h"

namespace raider {

/// The files whose content a call must not show, since a read of them would ask or be refused.
class Exclusions {
 public:
  explicit Exclusions(const CallContext& context);

  /// Whether a rule names this real path itself.
  [[nodiscard]] bool names(std::string_view path) const;
  /// Whether a rule names it or a directory above it.
  [[nodiscard]] bool covers(const std::string& path) const;
  /// Whether it is a well-known secret file, of which only the name may be shown.
  [[nodiscard]] bool is_secret(const std::string& path) const { return secrets_.holds(path); }

 private:
  std::vector<Glob> globs_;
  SecretFiles secrets_;
};

}  // namespace raider
