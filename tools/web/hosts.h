#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/net/url.h"

namespace raider {

/// Whether a pattern, HOST or *.HOST, names the host. A bare * names none.
bool is_named_by(const std::string& host, const std::vector<std::string>& patterns);

/// Whether the permission to fetch `from` also covers `to`: the same origin but for a "www.", or
/// a step up from http to https.
bool is_same_site(const Url& from, const Url& to);

/// The allowed_domains or blocked_domains of a search. A domain covers its subdomains.
class DomainFilter {
 public:
  /// Takes hosts or URLs. Throws an Error for anything else, and if both lists are given.
  DomainFilter(const std::vector<std::string>& allowed, const std::vector<std::string>& blocked);

  [[nodiscard]] bool empty() const { return domains_.empty(); }
  [[nodiscard]] bool passes(std::string_view host) const;
  /// What to append to the query.
  [[nodiscard]] std::string operators() const;

 private:
  bool allows_;
  std::vector<std::string> domains_;
};

}  // namespace raider
